#include "support/dialect/Misprints.h"

#include "support/dialect/Scanning.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// llc prints its temporary labels without names, and no parser takes that.
/// They all get one name, since oracles tell no two such labels apart. Those in
/// CFI mean nothing.
std::string withoutEmptyLabels(StringRef MIR) {
  constexpr StringLiteral Label = "<mcsymbol >";
  Rewriter Result(MIR);
  forEachMatch(MIR, Label, [&](size_t At) {
    Result.replace(MIR.substr(At, Label.size()),
                   lineAround(MIR, At).contains("CFI_INSTRUCTION")
                       ? ""
                       : "<mcsymbol .Ltmp>");
  });
  return Result.finish();
}

/// Nor does one take what the printer has no words for: the directive for the
/// arguments that a call pushes, and a range that is not in the IR.
std::string withoutUnprinted(StringRef MIR) {
  Rewriter Result(MIR);
  forEachMatch(MIR, " <", [&](size_t At) {
    StringRef Before = MIR.take_front(At), Rest = MIR.substr(At);
    if (Before.ends_with("CFI_INSTRUCTION") && Rest.starts_with(" <unserial"))
      Result.blank(lineAround(MIR, At));
    else if (Before.consume_back(", !range") && Rest.starts_with(" <0x"))
      Result.blank(MIR.slice(Before.size(), MIR.find('>', At) + 1));
  });
  return Result.finish();
}

/// The x87 stackifier makes comparisons without an operand that the parser
/// demands of them.
std::string withTopOfStack(StringRef MIR) {
  Rewriter Result(MIR);
  forEachMatch(MIR, "COM_F", [&](size_t At) {
    StringRef Rest = MIR.slice(At, MIR.find('\n', At));
    StringRef Form = Rest.substr(strlen("COM_F")).take_while(isWordCharacter);
    if (size_t Last = Rest.find("implicit $fpcw");
        Last != StringRef::npos && !Rest.contains("implicit $st0") &&
        is_contained({"r", "Pr", "PPr", "Ir", "IPr"}, Form))
      Result.replace(Rest.substr(Last, 0), "implicit $st0, ");
  });
  return Result.finish();
}

/// With 32 threads to a wave AMDGCN narrows an implicit $vcc to its low half.
/// The parser demands the whole, and narrows it again.
std::string withWholeConditionMask(StringRef MIR) {
  constexpr StringLiteral Half = "$vcc_lo";
  static const Regex Implies(" (S_CBRANCH_VCC|V_CMP|V_DIV_FMAS|V_[A-Z_0-9]*"
                             "(CNDMASK|(ADD|SUB)(REV)?(C|B|BREV|_CO)_U32))");
  static const Regex IsImplicit("implicit(-def)?( [a-z]+)* $");
  Rewriter Result(MIR);
  forEachMatch(MIR, Half, [&](size_t At) {
    StringRef Line = lineAround(MIR, At);
    StringRef Before = MIR.slice(Line.begin() - MIR.begin(), At);
    if (IsImplicit.match(Before) && Implies.match(Before) &&
        !Line.contains("$vcc,") && !Line.ends_with("$vcc"))
      Result.replace(MIR.substr(At, Half.size()), "$vcc");
  });
  return Result.finish();
}

/// The printer leaves out dead slots and the parser numbers the rest anew, but
/// not the one that AMDGCN keeps for the scavenger.
std::string withoutStaleScavengerSlot(StringRef MIR) {
  Rewriter Result(MIR);
  forEachMatch(MIR, "\n  scavengeFI:", [&](size_t At) {
    StringRef Line = lineAround(MIR, At + 1),
              Number = Line.split("%stack.").second;
    StringRef Slots = MIR.take_front(At).rsplit("\nstack:").second;
    if (unsigned Index = 0;
        !Number.consumeInteger(10, Index) && Index >= Slots.count("- { id:"))
      Result.blank(Line);
  });
  return Result.finish();
}

} // namespace

std::string withoutMisprints(StringRef MIR) {
  return withWholeConditionMask(withTopOfStack(
      withoutUnprinted(withoutEmptyLabels(withoutStaleScavengerSlot(MIR)))));
}

} // namespace rafuzz
