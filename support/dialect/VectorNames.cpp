#include "support/dialect/VectorNames.h"

#include "support/dialect/Scanning.h"

using namespace llvm;

namespace rafuzz {

static constexpr StringLiteral VectorPseudo = " PseudoV";

bool hasVectorNames(StringRef MIR) {
  return findIn(MIR, VectorPseudo) != StringRef::npos;
}

std::string withVectorNames(StringRef MIR, bool Older) {
  Rewriter Result(MIR);
  forEachMatch(MIR, VectorPseudo, [&](size_t At) {
    StringRef Opcode = MIR.substr(At + 1).take_while(isWordCharacter);
    // The number was the bits of a mask, and is now those of a register for
    // each element. Their product is 64.
    StringRef Number = Opcode.split("_M_B").second.take_while(isDigit);
    if (unsigned Bits = 0; to_integer(Number, Bits) && Bits)
      Result.replace(Number, Twine(64 / Bits));
    // The form that keeps the length has got an opcode of its own.
    else if (Opcode.starts_with("PseudoVSETVLIX0") &&
             MIR.take_front(At).ends_with("$x0 ="))
      Result.replace(Opcode, Older ? "PseudoVSETVLIX0" : "PseudoVSETVLIX0X0");
  });
  return Result.finish();
}

} // namespace rafuzz
