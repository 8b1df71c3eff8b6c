// AArch64. Nothing is folded here but copies, so the rules name the spills, the
// instructions that copies expand to, the constants and the inverted branches.

#include "oracles/lift/Operands.h"
#include "oracles/lift/StepBuilder.h"
#include "oracles/rules/Registry.h"
#include "support/Targets.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace rafuzz::aarch64 {
namespace {

enum class Semantics : uint8_t {
  Unread,
  Opaque,
  /// Copies as many bytes as both registers have.
  Move,
  Immediate,
  ShiftedImmediate,
  Zero,
  /// A copy if the first source is zero or the same as the last.
  Or,
  /// A copy, or zero, if the immediate is zero.
  AddImmediate,
  AndImmediate,
  VectorImmediate,
  ReadFlags,
  WriteFlags,
  Branch,
  CompareAndBranch,
  BranchIfZero,
  BranchIfNonZero,
  SlotLoad,
  SlotStore,
};

const std::pair<const char *, Semantics> SemanticsRules[] = {
    {"FMOV(H|S|D|WH|WS|XD|HW|SW|DX)r|COALESCER_BARRIER_.*", Semantics::Move},
    {"MOVi(32|64)imm", Semantics::Immediate},
    {"MOVZ[WX]i", Semantics::ShiftedImmediate},
    {"FMOV[HSD]0", Semantics::Zero},
    {"ORR([WX]r[rs]|v8i8|v16i8|_ZZZ|_PPzPP)", Semantics::Or},
    {"ADD[WX]ri", Semantics::AddImmediate},
    {"AND[WX]ri", Semantics::AndImmediate},
    {"MOVI(D|v2d_ns)", Semantics::VectorImmediate},
    {"MRS", Semantics::ReadFlags},
    {"MSR", Semantics::WriteFlags},
    {"Bcc", Semantics::Branch},
    {"CB[WXBH](P|AssertExt).*", Semantics::CompareAndBranch},
    {"[CT]BZ[WX]", Semantics::BranchIfZero},
    {"[CT]BNZ[WX]", Semantics::BranchIfNonZero},
    {"LDR[BHSDQWX]ui|LDP[SDQWX]i|LD1(Two|Three|Four)v[12]d|LDR_(Z+|P+)XI.*",
     Semantics::SlotLoad},
    {"STR[BHSDQWX]ui|STP[SDQWX]i|ST1(Two|Three|Four)v[12]d|STR_(Z+|P+)XI.*",
     Semantics::SlotStore},
};

/// NZCV among the system registers.
constexpr uint64_t FlagsSystemRegister = 0xda10;
constexpr unsigned TupleElementBytes = 8;

class Rules final : public TargetRules {
public:
  explicit Rules(const MachineFunction &MF)
      : Names(TargetNames::of(MF.getSubtarget())), WZR(Names.reg("WZR")),
        XZR(Names.reg("XZR")),
        Known(MF.getSubtarget().getInstrInfo()->getNumOpcodes()) {}

  bool areComplete() const override { return true; }

  unsigned registerBytes(StringRef Name, unsigned Declared) const override {
    bool IsScalable = (Name.consume_front("Z") || Name.consume_front("PN") ||
                       Name.consume_front("P")) &&
                      all_of(Name, isDigit);
    return IsScalable ? Declared * ModelledVectorScale : Declared;
  }
  bool isZeroRegister(MCRegister Reg) const override {
    return Reg == WZR || Reg == XZR;
  }
  bool zeroesRest(const MachineInstr &, const RegisterMember &) const override {
    return true;
  }

  void lift(const MachineInstr &MI, StepBuilder &Builder) const override;

private:
  Semantics semanticsOf(unsigned Opcode, const TargetInstrInfo &TII) const;
  void liftSlotAccess(const MachineInstr &MI, const MachineOperand &Slot,
                      bool Loads, StepBuilder &Builder) const;
  void describeBranch(Semantics Does, StringRef Name, Operation &Op) const;
  bool liftFlagsCopy(Semantics Does, const Operation &Op,
                     StepBuilder &Builder) const;

  const TargetNames &Names;
  MCRegister WZR, XZR;
  mutable std::vector<Semantics> Known;
};

Semantics Rules::semanticsOf(unsigned Opcode,
                             const TargetInstrInfo &TII) const {
  static const std::vector<Regex> Patterns = [] {
    std::vector<Regex> Compiled;
    for (auto [Pattern, Does] : SemanticsRules)
      Compiled.emplace_back(std::string("^(") + Pattern + ")$");
    return Compiled;
  }();
  Semantics &Does = Known[Opcode];
  if (Does == Semantics::Unread) {
    auto Found = find_if(Patterns, [&](const Regex &Each) {
      return Each.match(TII.getName(Opcode));
    });
    Does = Found == Patterns.end()
               ? Semantics::Opaque
               : SemanticsRules[Found - Patterns.begin()].second;
  }
  return Does;
}

void Rules::liftSlotAccess(const MachineInstr &MI, const MachineOperand &Slot,
                           bool Loads, StepBuilder &Builder) const {
  Places &Where = Builder.places();
  unsigned Base = Slot.getOperandNo();
  StringRef Name = opcodes().name(*MI.getMF(), MI.getDesc());
  bool IsBigEndian = MI.getMF()->getDataLayout().isBigEndian();
  if (Name.contains('_') == (MI.getMF()->getFrameInfo().getStackID(
                                 Slot.getIndex()) == TargetStackID::Default))
    Where.SlotFault = "only one of the register and the slot is scalable";
  bool HasOffset = Base + 1 < ownOperands(MI).size();

  int64_t Offset = 0;
  for (unsigned Index = 0; Index < Base; ++Index) {
    Place Reg = Builder.operand(Index);
    unsigned MemberBytes = Reg.Members.front().Bytes.Size;
    unsigned Element =
        IsBigEndian && !HasOffset ? TupleElementBytes : MemberBytes;
    if (Index == 0 && HasOffset)
      Offset = MI.getOperand(Base + 1).getImm() * MemberBytes;
    if (Loads)
      Builder.overwrite(Reg);
    for (auto [Number, Member] : enumerate(Reg.Members))
      for (unsigned At = 0; At < Member.Bytes.Size;
           At += Element, Offset += Element) {
        Place Memory = Where.slot(Slot.getIndex(), Offset, Element);
        if (Loads)
          Builder.transfer(Member.Bytes.slice(At, Element), Memory.source(0));
        else
          Builder.transfer(Memory.Members.front().Bytes,
                           Reg.source(Number).slice(At, Element));
      }
  }
  Builder.commit();
}

void Rules::describeBranch(Semantics Does, StringRef Name,
                           Operation &Op) const {
  if (Does == Semantics::BranchIfNonZero) {
    Op.Family = *Names.opcode((Name.take_front(2) + Name.drop_front(3)).str());
    Op.Negated = true;
  } else if (Does != Semantics::BranchIfZero) {
    // Condition codes come in pairs of a test and its negation.
    Op.Negated = Op.Constants.front() & 1;
    Op.Constants.front() &= ~1ULL;
  }
}

/// A copy to or from NZCV becomes MSR or MRS, but those are otherwise barriers.
bool Rules::liftFlagsCopy(Semantics Does, const Operation &Op,
                          StepBuilder &Builder) const {
  if (Op.Constants.front() != FlagsSystemRegister)
    return false;
  Place Flags = Builder.places().of(Names.reg("NZCV"));
  if (Does == Semantics::ReadFlags)
    Builder.move(Op.Defs.front(), Flags);
  else
    Builder.move(Flags, Op.Uses.front());
  return true;
}

void Rules::lift(const MachineInstr &MI, StepBuilder &Builder) const {
  Semantics Does = semanticsOf(MI.getOpcode(), Builder.instrInfo());
  if (Does == Semantics::SlotLoad || Does == Semantics::SlotStore)
    if (const MachineOperand *Slot = Builder.spillSlotOperand())
      return liftSlotAccess(MI, *Slot, Does == Semantics::SlotLoad, Builder);

  Operation Op = Builder.describe();
  bool ImmediatesAreZero =
      all_of(Op.Constants, [](uint64_t Each) { return Each == 0; });
  switch (Does) {
  case Semantics::Move:
    return Builder.move(Op.Defs.front(), Op.Uses.front());
  case Semantics::Zero:
    return Builder.setConstant(Op.Defs.front(), 0);
  case Semantics::Immediate:
  case Semantics::ShiftedImmediate:
    if (MI.getOperand(1).isImm())
      return Builder.setConstant(
          Op.Defs.front(),
          Op.Constants[0] << (Does == Semantics::Immediate ? 0
                                                           : Op.Constants[1]));
    break;
  case Semantics::VectorImmediate:
    if (ImmediatesAreZero)
      return Builder.setConstant(Op.Defs.front(), 0);
    break;
  case Semantics::Or:
    if (ImmediatesAreZero &&
        (Op.Uses.front().IsZero || all_of(Op.Uses, [&](const Place &Use) {
           return Use.sameBytes(Op.Uses.back());
         })))
      Op.setIdentity(Op.Uses.back());
    break;
  case Semantics::AddImmediate:
    if (ImmediatesAreZero && !Op.Uses.empty())
      Op.setIdentity(Op.Uses.front());
    break;
  case Semantics::AndImmediate:
    if (Op.Uses.front().IsZero)
      Op.setIdentity(0);
    break;
  case Semantics::ReadFlags:
  case Semantics::WriteFlags:
    if (liftFlagsCopy(Does, Op, Builder))
      return;
    break;
  case Semantics::Branch:
  case Semantics::CompareAndBranch:
  case Semantics::BranchIfZero:
  case Semantics::BranchIfNonZero:
    describeBranch(Does, Builder.instrInfo().getName(MI.getOpcode()), Op);
    break;
  default:
    break;
  }
  if (MI.getDesc().isCommutable())
    Op.allowSwap(0, 1);
  Builder.emit(Op);
}

} // namespace
} // namespace rafuzz::aarch64

std::unique_ptr<rafuzz::TargetRules>
rafuzz::createAArch64Rules(const MachineFunction &MF) {
  return std::make_unique<aarch64::Rules>(MF);
}
