// R600. It has no spills and no folds, so the rules name the MOV that a copy
// expands to, indexed access, and the inverted branch.

#include "oracles/rules/Registry.h"
#include "oracles/rules/r600/Indexing.h"
#include "support/Targets.h"

using namespace llvm;

namespace rafuzz::r600 {
namespace {

/// The operands of PRED_X, and the flag that a branch on it adds.
enum PredicateOperand { Comparison = 2 };
constexpr uint64_t PushFlag = 1 << 4;

class Rules final : public TargetRules {
public:
  explicit Rules(const MachineFunction &MF)
      : Names(TargetNames::of(MF.getSubtarget())), Move(*Names.opcode("MOV")),

        SetPredicate(*Names.opcode("PRED_X")), Jump(*Names.opcode("JUMP_COND")),

        NotEqual{*Names.opcode("PRED_SETNE"), *Names.opcode("PRED_SETNE_INT")},
        Equal{*Names.opcode("PRED_SETE"), *Names.opcode("PRED_SETE_INT")},
        Unpredicated(Names.reg("PRED_SEL_OFF")),
        Literal(Names.reg("ALU_LITERAL_X")),
        ConstantBuffer(Names.reg("ALU_CONST")), Indexing(Names) {}

  bool areComplete() const override { return true; }
  bool canSpill() const override { return false; }
  void lift(const MachineInstr &MI, StepBuilder &Builder) const override;

private:
  bool isPlainMove(const MachineInstr &MI) const;

  const TargetNames &Names;
  unsigned Move, SetPredicate, Jump;
  std::array<unsigned, 2> NotEqual, Equal;
  MCRegister Unpredicated, Literal, ConstantBuffer;
  IndexingRules Indexing;
};

bool Rules::isPlainMove(const MachineInstr &MI) const {
  Register From = MI.getOperand(Source).getReg();
  return MI.getOperand(Write).getImm() &&
         MI.getOperand(Predicate).getReg() == Unpredicated && From != Literal &&
         From != ConstantBuffer &&
         none_of(ArrayRef({OutputModifier, DestinationIsRelative, Clamp, Negate,
                           SourceIsRelative, Absolute}),
                 [&](unsigned Index) { return MI.getOperand(Index).getImm(); });
}

void Rules::lift(const MachineInstr &MI, StepBuilder &Builder) const {
  if (Indexing.lift(MI, Builder))
    return;
  unsigned Opcode = MI.getOpcode();
  Operation Op = Builder.describe();
  if (Opcode == Move && isPlainMove(MI)) {
    Op.setIdentity(Op.Uses.front());
    // It takes them over from a copy, where they only mark other lanes as live.
    Op.IgnoresExtraOperands = true;
  }

  // Inverting a branch inverts the comparison that sets its predicate.
  if (Opcode == SetPredicate) {
    uint64_t &Compares = Op.Constants.front();
    if (const auto *Negated = find(NotEqual, Compares);
        Negated != NotEqual.end())
      Compares = Equal[Negated - NotEqual.begin()];
    Op.Constants.back() &= ~PushFlag;
  } else if (Opcode == Jump) {
    const MachineInstr *Setter = &MI;
    while (Setter && Setter->getOpcode() != SetPredicate)
      Setter = Setter->getPrevNode();
    Op.Negated =
        Setter &&
        is_contained(NotEqual, Setter->getOperand(Comparison).getImm());
  }
  Builder.emit(Op);
}

} // namespace
} // namespace rafuzz::r600

std::unique_ptr<rafuzz::TargetRules>
rafuzz::createR600Rules(const MachineFunction &MF) {
  return std::make_unique<r600::Rules>(MF);
}
