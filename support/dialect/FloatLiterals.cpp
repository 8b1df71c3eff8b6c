#include "support/dialect/FloatLiterals.h"

#include "support/dialect/Scanning.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Error.h"

using namespace llvm;

namespace rafuzz {

static const fltSemantics *floatType(StringRef Word) {
  return StringSwitch<const fltSemantics *>(Word)
      .Case("half", &APFloat::IEEEhalf())
      .Case("bfloat", &APFloat::BFloat())
      .Case("float", &APFloat::IEEEsingle())
      .Case("double", &APFloat::IEEEdouble())
      .Case("x86_fp80", &APFloat::x87DoubleExtended())
      .Case("fp128", &APFloat::IEEEquad())
      .Case("ppc_fp128", &APFloat::PPCDoubleDouble())
      .Default(nullptr);
}

/// Nothing if \p Literal is no such constant, or if every version reads it.
static std::optional<APFloat> readNewLiteral(StringRef Literal,
                                             const fltSemantics &Type) {
  APInt Bits;
  if (Literal.consume_front("f0x")) {
    if (Literal.getAsInteger(16, Bits))
      return std::nullopt;
    return APFloat(Type, Bits.zextOrTrunc(APFloat::getSizeInBits(Type)));
  }
  bool IsNegative = Literal.starts_with("-");
  if (IsNegative || Literal.starts_with("+")) {
    auto [Name, Payload] = Literal.drop_front().split("(0x");
    const APInt *Given =
        Payload.rtrim(')').getAsInteger(16, Bits) ? nullptr : &Bits;
    if (Name == "inf")
      return APFloat::getInf(Type, IsNegative);
    if (Name == "qnan" || Name == "nan")
      return APFloat::getQNaN(Type, IsNegative, Given);
    if (Name == "snan")
      return APFloat::getSNaN(Type, IsNegative, Given);
  }
  APFloat Value(Type);
  if (&Type == &APFloat::IEEEdouble() || !Literal.contains('.') ||
      !isDigit(Literal[IsNegative]))
    return std::nullopt;
  std::optional<APFloat::opStatus> Status = expectedToOptional(
      Value.convertFromString(Literal, APFloat::rmNearestTiesToEven));
  if (!Status || (Status == APFloat::opOK && &Type == &APFloat::IEEEsingle()))
    return std::nullopt;
  return Value;
}

static std::string hexadecimal(const APFloat &Value) {
  const fltSemantics &Type = Value.getSemantics();
  APInt Bits = Value.bitcastToAPInt();
  auto Digits = [&](unsigned Begin, unsigned Size) {
    return utohexstr(Bits.extractBitsAsZExtValue(Size, Begin),
                     /*LowerCase=*/false, Size / 4);
  };
  if (&Type == &APFloat::IEEEsingle()) {
    // It is written as the double of its value. Converting would quiet a NaN.
    Bits = Value.isNaN()
               ? APInt(64, uint64_t(Value.isNegative()) << 63 | 0x7FFULL << 52 |
                               Bits.extractBitsAsZExtValue(23, 0) << 29)
               : APInt::doubleToBits(Value.convertToDouble());
  }
  switch (Bits.getBitWidth()) {
  case 16:
    return (&Type == &APFloat::BFloat() ? "0xR" : "0xH") + Digits(0, 16);
  case 64:
    return "0x" + Digits(0, 64);
  case 80:
    return "0xK" + Digits(64, 16) + Digits(0, 64);
  default:
    return (&Type == &APFloat::IEEEquad() ? "0xL" : "0xM") + Digits(0, 64) +
           Digits(64, 64);
  }
}

// A constant has the last floating-point type that its line has named.
static void rewriteFloats(StringRef Line, Rewriter &Result) {
  constexpr StringLiteral Separators = " ,()[]{}<>'\r\"";
  const fltSemantics *Type = nullptr;
  while (!Line.empty()) {
    if (Line.consume_front("\""))
      Line = Line.split('"').second;
    StringRef Word = Line.substr(0, Line.find_first_of(Separators));
    if (Word.ends_with("nan") && Line.substr(Word.size()).starts_with("("))
      Word = Line.substr(0, Line.find(')') + 1);
    Line = Line.substr(std::max<size_t>(Word.size(), !Line.starts_with("\"")));
    if (const fltSemantics *Named = floatType(Word))
      Type = Named;
    else if (Type && Word.size() > 2)
      if (std::optional<APFloat> Value = readNewLiteral(Word, *Type))
        Result.replace(Word, hexadecimal(*Value));
  }
}

std::string withPortableFloats(StringRef Text) {
  std::vector<size_t> Mentions;
  for (StringRef Type : {"half", "float", "double", "fp80", "fp128"})
    forEachMatch(Text, Type, [&](size_t At) { Mentions.push_back(At); });
  sort(Mentions);
  Rewriter Result(Text);
  const char *Done = Text.begin();
  for (size_t At : Mentions)
    if (Text.begin() + At >= Done) {
      StringRef Line = lineAround(Text, At);
      rewriteFloats(Line, Result);
      Done = Line.end();
    }
  return Result.finish();
}

} // namespace rafuzz
