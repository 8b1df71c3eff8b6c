// An operation that LLVM may simplify for a zero, or use to make a constant,
// has its real meaning.

#include "oracles/execution/riscv/RISCVVectors.h"

#include "support/Targets.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace rafuzz::exec::riscv {
namespace {

constexpr unsigned WordBytes = 8;
constexpr int64_t SignBit = INT64_MIN;

/// Those that end in W work on the low half, and extend the sign of the result.
unsigned widthOf(Translator &T) {
  return T.name().ends_with("W") && !T.name().ends_with("_UW") ? 4 : WordBytes;
}

void writeExtended(Translator &T, Cells Value) {
  T.write(0, T.signExtend(Value, WordBytes));
}

Cells firstSource(Translator &T) {
  return T.name().ends_with("_UW")
             ? T.zeroExtend(T.read(1).atMost(4), WordBytes)
             : T.read(1).atMost(widthOf(T));
}

template <Micro Kind> void binary(Translator &T) {
  writeExtended(T, T.apply(Kind, firstSource(T), T.read(2)));
}

Cells shiftCount(Translator &T) {
  return T.apply(Micro::And, T.read(2), 8 * widthOf(T) - 1);
}

template <Micro Kind> void shift(Translator &T) {
  writeExtended(T, T.apply(Kind, firstSource(T), shiftCount(T)));
}

void shiftSigned(Translator &T) {
  Cells Value = T.signExtend(firstSource(T), WordBytes);
  Cells Sign = T.apply(Micro::Subtract, T.constant(0),
                       T.apply(Micro::ShiftRight, Value, 63));
  T.write(0, T.apply(Micro::Xor, Sign,
                     T.apply(Micro::ShiftRight,
                             T.apply(Micro::Xor, Value, Sign), shiftCount(T))));
}

void rotate(Translator &T) {
  int64_t Count = T.operand(2).getImm();
  T.write(0, T.apply(Micro::Or, T.apply(Micro::ShiftRight, T.read(1), Count),
                     T.apply(Micro::ShiftLeft, T.read(1), 64 - Count)));
}

template <Micro Kind> void changeBit(Translator &T) {
  T.write(0,
          T.apply(Kind, T.read(1), T.constant(1ULL << T.operand(2).getImm())));
}

void addShifted(Translator &T) {
  T.write(0,
          T.apply(Micro::Add,
                  T.apply(Micro::ShiftLeft, firstSource(T), T.name()[2] - '0'),
                  T.read(2)));
}

Cells isLess(Translator &T, unsigned First) {
  int64_t Bias = T.name().ends_with("U") ? 0 : SignBit;
  return isBelow(T, T.apply(Micro::Xor, T.read(First), Bias),
                 T.apply(Micro::Xor, T.read(First + 1), Bias));
}

void multiplyHigh(Translator &T) {
  Cells A = T.read(1), B = T.read(2);
  Cells Hash = T.name() == "MULHSU" ? T.abstract(T.name(), {A, B})
                                    : T.abstract(T.name(), T.unordered(A, B));
  T.write(0, T.select(T.apply(Micro::Or, T.isZero(A), T.isZero(B)),
                      T.constant(0), Hash));
}

void copySign(Translator &T) {
  Cells Sign = T.constant(1ULL << (8 * T.sizeOf(0) - 1));
  T.write(0, T.apply(Micro::Or, T.apply(Micro::AndNot, T.read(1), Sign),
                     T.apply(Micro::And, T.read(2), Sign)));
}

void access(Translator &T) {
  StringRef Name = T.name();
  bool IsFloat = Name.consume_front("F");
  unsigned Bytes = 1U << StringRef("BHWD").find(Name[1]);
  Cells Address = T.apply(Micro::Add, T.read(1), T.read(2));
  if (Name[0] == 'S')
    T.store(Address, T.read(0).atMost(Bytes));
  else if (IsFloat || Name.ends_with("U"))
    T.write(0, T.load(Address, Bytes));
  else
    writeExtended(T, T.load(Address, Bytes));
}

void conditionalBranch(Translator &T) {
  bool TestsEquality = T.name() == "BEQ" || T.name() == "BNE";
  Cells Holds = TestsEquality ? T.apply(Micro::Equal, T.read(0), T.read(1))
                              : isLess(T, 0);
  bool IsNegated = T.name() == "BNE" || T.name().starts_with("BGE");
  T.branch(IsNegated ? T.isZero(Holds) : Holds, *T.operand(2).getMBB());
}

MCRegister registerNumbered(Translator &T, unsigned Number) {
  return TargetNames::of(T.instr().getMF()->getSubtarget())
      .reg("X" + utostr(Number));
}

/// Of the return address and the first saved registers, \p Count in all. A push
/// has them in ascending order below the stack pointer, and a routine
/// descending.
void moveSaved(Translator &T, unsigned Count, int64_t Further, bool Restores) {
  int64_t Bytes = int64_t(alignTo(Count * WordBytes, 16)) + Further;
  Cells Top = T.apply(Micro::Add, T.stackPointer(), Restores ? Bytes : 0);
  for (unsigned Index : seq(Count)) {
    MCRegister Reg = registerNumbered(T, !Index      ? 1
                                         : Index < 3 ? 7 + Index
                                                     : 15 + Index);
    Cells Address =
        T.apply(Micro::Subtract, Top,
                WordBytes * (T.instr().isCall() ? Index + 1 : Count - Index));
    if (Restores)
      T.writeRegister(Reg, T.load(Address, WordBytes));
    else
      T.store(Address, T.readRegister(Reg));
  }
  T.move(T.stackPointer(), T.apply(Micro::Subtract, Top, Restores ? 0 : Bytes));
}

void pushOrPop(Translator &T) {
  int64_t List = T.operand(0).getImm();
  moveSaved(T, List - 3 + (List == 15), T.operand(1).getImm(),
            T.name() != "CM_PUSH");
}

void movePair(Translator &T) {
  for (unsigned Index : {0, 1})
    if (MCRegister Argument = registerNumbered(T, 10 + Index);
        T.operand(0).isDef())
      T.write(Index, T.readRegister(Argument));
    else
      T.writeRegister(Argument, T.read(Index));
}

const SemanticsByName::Rule Rules[] = {
    {"ADD(I?W?|_UW)", binary<Micro::Add>},
    {"SUBW?", binary<Micro::Subtract>},
    {"ANDI?", binary<Micro::And>},
    {"ORI?", binary<Micro::Or>},
    {"XORI?", binary<Micro::Xor>},
    {"MULW?", binary<Micro::Multiply>},
    {"MULH(S?U)?", multiplyHigh},
    {"SLL(I?W?|I_UW)", shift<Micro::ShiftLeft>},
    {"SRLI?W?", shift<Micro::ShiftRight>},
    {"SRAI?W?", shiftSigned},
    {"RORI", rotate},
    {"BSETI", changeBit<Micro::Or>},
    {"BCLRI", changeBit<Micro::AndNot>},
    {"SH[123]ADD(_UW)?", addShifted},
    {"SLTI?U?", [](Translator &T) { T.write(0, isLess(T, 1)); }},
    {"M(IN|AX)U?",
     [](Translator &T) {
       bool IsMost = T.name()[1] == 'A';
       T.write(0,
               T.select(isLess(T, 1), T.read(1 + IsMost), T.read(2 - IsMost)));
     }},
    {"SEXT_[BH]|FMV_X_W",
     [](Translator &T) {
       writeExtended(
           T, T.read(1).atMost(1U << StringRef("BHW").find(T.name().back())));
     }},
    {"ZEXT_H_RV64", [](Translator &T) { T.write(0, T.read(1).atMost(2)); }},
    {"LUI",
     [](Translator &T) {
       writeExtended(T, T.apply(Micro::ShiftLeft, T.read(1).atMost(4), 12));
     }},
    {"PseudoMovImm|FMV_(W_X|D_X|X_D)|VMV[1248]R_V",
     [](Translator &T) { T.write(0, T.read(1)); }},
    {"FSGNJ_[SD]", copySign},
    {"F?[LS][BHWD]U?", access},
    {"VL[1248]RE8_V|PseudoVRELOAD.*",
     [](Translator &T) { T.write(0, T.load(T.read(1), T.sizeOf(0))); }},
    {"VS[1248]R_V|PseudoVSPILL.*",
     [](Translator &T) { T.store(T.read(1), T.read(0)); }},
    {"PseudoReadVLENB",
     [](Translator &T) { T.write(0, T.constant(VectorBytes)); }},
    {"(Pseudo)?VSETI?VLI(X0)*", setLength},
    {"PseudoV.*", vectorOperation},
    {"VMXN?OR_MM", fillMask},
    {"CM_(PUSH|POP)", pushOrPop},
    {"CM_MV(SA01|A01S)", movePair},
    {"PseudoBR", [](Translator &T) { T.jump(*T.operand(0).getMBB()); }},
    {"B(EQ|NE|LT|GE)U?", conditionalBranch},
    {"XNOR", [](Translator &T) { T.abstractInstruction(true); }},
    {".*", [](Translator &T) { T.abstractInstruction(false); }},
};

class RISCVSemantics final : public SemanticsByName {
public:
  RISCVSemantics() : SemanticsByName(Rules) {}

  RegisterSpec registers() const override {
    RegisterSpec Spec;
    Spec.Whole = {{"GPR", WordBytes}, {"FPR64", 8}, {"VR", VectorBytes}};
    Spec.Members = {"sub_vrm1_"};
    Spec.Zero = "X0";
    Spec.Flags = "VL";
    Spec.StackPointer = "X2";
    Spec.Arguments = {"X10", "X11"};
    Spec.Result = "X10";
    Spec.VectorScale = VectorBytes / 8;
    Spec.ScalableClasses = "V";
    return Spec;
  }

  /// A narrow number is boxed in ones, which only shows that the rest is lost.
  bool zeroesRest(const MachineInstr &, unsigned, unsigned) const override {
    return true;
  }

  StringRef obstacleToRunning(const MachineFunction &MF) const override {
    return MF.getSubtarget().checkFeatures("+zcmp")
               ? "qemu 7 has no push or pop"
               : "";
  }

  bool translateFrameCall(Translator &T) override {
    const MachineInstr &MI = T.instr();
    if (T.name().starts_with("CM_POPRET")) {
      pushOrPop(T);
      if (T.name().ends_with("Z"))
        T.writeRegister(registerNumbered(T, 10), T.constant(0));
    } else {
      const MachineOperand *Callee =
          MI.isCall() ? &T.operand(MI.getNumExplicitDefs()) : nullptr;
      StringRef Name =
          Callee && Callee->isSymbol() ? Callee->getSymbolName() : "";
      unsigned Count = 0;
      if (!Name.starts_with("__riscv_") ||
          !to_integer(Name.rsplit('_').second, Count))
        return false;
      moveSaved(T, Count + 1, 0, MI.isReturn());
      if (!MI.isReturn())
        T.write(0, T.junk(WordBytes));
    }
    if (MI.isReturn())
      T.translateReturn();
    return true;
  }
};

} // namespace
} // namespace rafuzz::exec::riscv

std::unique_ptr<rafuzz::exec::Semantics>
rafuzz::exec::riscvSemantics(const TargetSubtargetInfo &) {
  return std::make_unique<riscv::RISCVSemantics>();
}
