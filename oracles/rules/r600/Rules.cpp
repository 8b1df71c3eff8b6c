// R600. It has no spills and no folds, so the rules name the MOV that a copy
// expands to, indexed access to a vertical vector, and the inverted branch.

#include "oracles/lift/StepBuilder.h"
#include "support/Targets.h"

using namespace llvm;

namespace rafuzz::r600 {
namespace {

/// The operands of MOV and MOVA_INT_eg.
enum OneSourceOperand {
  Destination,
  Write,
  OutputModifier,
  DestinationIsRelative,
  Clamp,
  Source,
  Negate,
  SourceIsRelative,
  Absolute,
  Selector,
  Last,
  Predicate,
};

/// The operands of PRED_X, and the flag that a branch on it adds.
enum PredicateOperand { Comparison = 2 };
constexpr uint64_t PushFlag = 1 << 4;

constexpr unsigned Channels = 4;

class Rules final : public TargetRules {
public:
  explicit Rules(const MachineFunction &MF)
      : Names(TargetNames::of(MF.getSubtarget())), Move(*Names.opcode("MOV")),
        SetAddress(*Names.opcode("MOVA_INT_eg")),
        SetPredicate(*Names.opcode("PRED_X")), Jump(*Names.opcode("JUMP_COND")),
        Extracts{*Names.opcode("R600_EXTRACT_ELT_V2"),
                 *Names.opcode("R600_EXTRACT_ELT_V4")},
        NotEqual{*Names.opcode("PRED_SETNE"), *Names.opcode("PRED_SETNE_INT")},
        Equal{*Names.opcode("PRED_SETE"), *Names.opcode("PRED_SETE_INT")},
        Unpredicated(Names.reg("PRED_SEL_OFF")),
        Literal(Names.reg("ALU_LITERAL_X")),
        ConstantBuffer(Names.reg("ALU_CONST")) {}

  bool areComplete() const override { return true; }
  bool canSpill() const override { return false; }
  void lift(const MachineInstr &MI, StepBuilder &Builder) const override;

private:
  bool isPlainMove(const MachineInstr &MI) const;
  bool isIndexedRead(const MachineInstr *MI) const;
  void liftIndexedRead(const MachineInstr &MI, StepBuilder &Builder) const;
  void emitExtraction(const Place &To, const Place &Index, const Place &Vector,
                      StepBuilder &Builder) const;

  const TargetNames &Names;
  unsigned Move, SetAddress, SetPredicate, Jump;
  std::array<unsigned, 2> Extracts, NotEqual, Equal;
  MCRegister Unpredicated, Literal, ConstantBuffer;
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

bool Rules::isIndexedRead(const MachineInstr *MI) const {
  return MI && MI->getOpcode() == Move &&
         MI->getOperand(SourceIsRelative).getImm() && MI->getPrevNode() &&
         MI->getPrevNode()->getOpcode() == SetAddress;
}

void Rules::emitExtraction(const Place &To, const Place &Index,
                           const Place &Vector, StepBuilder &Builder) const {
  Operation Op;
  Op.Family = Extracts.front();
  Op.Defs = {To};
  Op.Uses = {Index, Vector};
  Builder.emit(Op);
}

/// `Addr5_W` with a relative index stands for T5_W, T6_W and so on.
void Rules::liftIndexedRead(const MachineInstr &MI,
                            StepBuilder &Builder) const {
  Places &Where = Builder.places();
  const TargetRegisterInfo &TRI = *MI.getMF()->getSubtarget().getRegisterInfo();
  auto [Row, Channel] =
      StringRef(TRI.getName(MI.getOperand(Source).getReg())).split('_');
  unsigned First = 0;
  Row.drop_until(isDigit).getAsInteger(10, First);
  Place Vector;
  for (unsigned Each = First; Each < First + Channels; ++Each)
    if (MCRegister Reg = Names.reg(("T" + Twine(Each) + "_" + Channel).str()))
      Vector.Members.push_back(Where.of(Reg).Members.front());
  emitExtraction(Builder.operand(Destination),
                 Where.of(MI.getPrevNode()->getOperand(Source)), Vector,
                 Builder);
}

void Rules::lift(const MachineInstr &MI, StepBuilder &Builder) const {
  unsigned Opcode = MI.getOpcode();
  if (is_contained(Extracts, Opcode))
    return emitExtraction(Builder.operand(0), Builder.operand(2),
                          Builder.operand(1), Builder);
  if (isIndexedRead(MI.getNextNode()))
    return Builder.move(Builder.operand(Destination), Builder.operand(Source));
  if (isIndexedRead(&MI))
    return liftIndexedRead(MI, Builder);

  Operation Op = Builder.describe();
  if (Opcode == Move && isPlainMove(MI))
    Op.setIdentity(Op.Uses.front());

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
