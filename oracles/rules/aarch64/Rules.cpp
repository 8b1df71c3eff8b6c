// AArch64. Nothing is folded here but copies, so the rules name the
// instructions that pseudos expand to, the constants and the inverted branches.

#include "oracles/lift/Operands.h"
#include "oracles/rules/Registry.h"
#include "oracles/rules/aarch64/Constants.h"
#include "oracles/rules/aarch64/Destructive.h"
#include "oracles/rules/aarch64/Encoding.h"
#include "oracles/rules/aarch64/Equalities.h"
#include "oracles/rules/aarch64/Frame.h"
#include "oracles/rules/aarch64/Memory.h"

using namespace llvm;

namespace rafuzz::aarch64 {
namespace {

/// NZCV among the system registers.
constexpr uint64_t FlagsSystemRegister = 0xda10;
/// The hints that do nothing, and those that mark the target of a branch.
constexpr int64_t NoOperation = 0, FirstTargetMark = 32, LastTargetMark = 38;

/// The target's flags on a symbol.
enum SymbolFlag : uint16_t {
  Page = 1,
  PageOffset = 2,
  InTable = 0x10,
  Unchecked = 0x20,
  ThreadLocal = 0x40,
  Tagged = 0x400,
};

/// Lifts one instruction.
class Lifting {
public:
  Lifting(const MachineInstr &MI, OpcodeTable &Table, StepBuilder &Builder)
      : MI(MI), Info(Table.get(MI)), Names(Table.names()), Builder(Builder) {}

  void run();

private:
  int64_t immediate(unsigned Index) const {
    return MI.getOperand(Index).getImm();
  }
  uint64_t hashWith(const MachineOperand &Symbol, unsigned Flags);
  Place pageOf(uint64_t Symbol);
  void loadFromTable(const Place &PageAddress, uint64_t Symbol);
  bool liftSymbol();
  bool liftSum();
  bool liftBytes();
  bool liftCopyOfFlags(const Operation &Op);
  void describeBranch(Operation &Op) const;
  void describeSelection(Operation &Op) const;
  void liftOther();

  const MachineInstr &MI;
  const Opcode &Info;
  const TargetNames &Names;
  StepBuilder &Builder;
};

uint64_t Lifting::hashWith(const MachineOperand &Symbol, unsigned Flags) {
  MachineOperand Part = Symbol;
  Part.addTargetFlag(Flags);
  return Builder.hash(Part);
}

Place Lifting::pageOf(uint64_t Symbol) {
  Operation Op;
  Op.Family = *Names.opcode("ADRP");
  Op.Constants = {Symbol};
  Op.Defs = {Builder.places().scratch(1, 8)};
  Builder.emit(Op);
  return Op.Defs.front();
}

/// The table of addresses never changes, whatever the load says of itself.
void Lifting::loadFromTable(const Place &PageAddress, uint64_t Symbol) {
  Operation Op;
  Op.Family = hashName("from the table");
  Op.Uses = {PageAddress};
  Op.Constants = {Symbol};
  Op.Defs = {Builder.places().scratch(
      2, MI.getMF()->getDataLayout().getPointerSize())};
  Builder.emit(Op);
  Builder.extend(Builder.operand(0), Op.Defs.front().source(0));
}

bool Lifting::liftSymbol() {
  const TargetMachine &Machine = MI.getMF()->getTarget();
  if (Info.Does == Semantics::Load) {
    if (Info.Memory.Mode != Addressing::Scaled ||
        Info.Memory.NumRegisters > 1 || Info.Memory.ExtendsSign ||
        Info.Memory.Bytes != MI.getMF()->getDataLayout().getPointerSize() ||
        !(MI.getOperand(2).getTargetFlags() &
          (InTable | (MI.memoperands_empty() ? ThreadLocal : 0))))
      return false;
    loadFromTable(Builder.operand(1), Builder.hash(MI.getOperand(2)));
    return true;
  }
  const MachineOperand &Symbol = MI.getOperand(1);
  // These are expanded in other ways.
  if (Symbol.getTargetFlags() & Tagged ||
      Machine.getCodeModel() == CodeModel::Tiny ||
      (Symbol.isBlockAddress() &&
       Machine.getTargetTriple().isOSBinFormatMachO()))
    return false;
  if (Info.Does == Semantics::AddressFromTable)
    loadFromTable(pageOf(hashWith(Symbol, Page)),
                  hashWith(Symbol, PageOffset | Unchecked));
  else
    Builder.emit(Operation::sum(Builder.operand(0),
                                pageOf(Builder.hash(Symbol)), 1,
                                Builder.hash(MI.getOperand(2))));
  return true;
}

bool Lifting::liftSum() {
  const MachineOperand &Base = MI.getOperand(1);
  std::optional<int64_t> Added = addedImmediate(MI, Info);
  if (Builder.isSpillSlot(Base) ||
      (!Added && (Info.Does != Semantics::AddImmediate || immediate(3))))
    return false;
  if (Added)
    if (std::optional<Place> InFrame =
            Builder.frame()->addressFrom(Base, *Added)) {
      Builder.move(Builder.operand(0), *InFrame);
      return true;
    }
  // The length of a vector is known only in the model of the frame.
  if (Info.Does == Semantics::AddVectors || !Base.isReg())
    return false;
  Builder.emit(Operation::sum(Builder.operand(0), Builder.operand(1), 1,
                              Added ? *Added : Builder.hash(MI.getOperand(2))));
  return true;
}

/// Instructions whose immediates make them a move of whole bytes.
bool Lifting::liftBytes() {
  if (!MI.getOperand(2).isImm())
    return false;
  Place To = Builder.operand(0), From = Builder.operand(1);
  unsigned Begin = 0, End = 0;
  if (Info.Does == Semantics::AndImmediate) {
    uint64_t Mask = logicalImmediate(immediate(2)) &
                    maskTrailingOnes<uint64_t>(8 * To.size());
    End = isMask_64(Mask) ? popcount(Mask) : 0;
  } else {
    Begin = immediate(2);
    End = immediate(3) + 1;
  }
  if (Begin % 8 || End % 8 || Begin >= End || End > 8 * From.size() ||
      (Begin && Info.Does == Semantics::SignedField))
    return false;
  if (Info.Does == Semantics::SignedField)
    Builder.emit(signExtension(To, From, End / 8, Names));
  else
    Builder.extend(To, From.source(0).slice(Begin / 8, (End - Begin) / 8));
  return true;
}

/// A copy to or from NZCV becomes MSR or MRS, but those are otherwise barriers.
bool Lifting::liftCopyOfFlags(const Operation &Op) {
  if (Op.Constants.front() != FlagsSystemRegister)
    return false;
  Place Flags = Builder.places().of(Names.reg("NZCV"));
  if (Info.Does == Semantics::ReadFlags)
    Builder.move(Op.Defs.front(), Flags);
  else
    Builder.move(Flags, Op.Uses.front());
  return true;
}

void Lifting::describeBranch(Operation &Op) const {
  if (is_contained({Semantics::BranchIfZero, Semantics::BranchIfNonZero},
                   Info.Does) &&
      Op.Uses.front().IsZero)
    Op.Means = flat::Meaning::Certainty;
  if (Info.Does == Semantics::BranchIfNonZero) {
    Op.Family = *Names.opcode(
        (Info.Name.take_front(2) + Info.Name.drop_front(3)).str());
    Op.Negated = true;
  } else if (Info.Does != Semantics::BranchIfZero) {
    // Condition codes come in pairs of a test and its negation.
    Op.Negated = Op.Constants.front() & 1;
    Op.Constants.front() &= ~1ULL;
  }
}

/// As the pseudo has them: the mask, the source for its ones, and the other.
void Lifting::describeSelection(Operation &Op) const {
  Op.Family = *Names.opcode(("BSP" + Info.Name.drop_front(3)).str());
  if (Info.Name.starts_with("BI"))
    std::swap(Op.Uses[0], Op.Uses[2]);
  if (Info.Name.starts_with("BIF"))
    std::swap(Op.Uses[1], Op.Uses[2]);
}

void Lifting::liftOther() {
  if (MI.mayLoadOrStore(MachineInstr::IgnoreBundle)) {
    if (isOfFrame(MI) && !MI.isTerminator() && isFrameLowered(*MI.getMF()))
      Builder.places().Unsupported =
          ("no rule for " + Info.Name + " in a prologue").str();
    foldAddress(MI, Builder);
  }
  Operation Op = Builder.describe();
  Op.Family = Info.Family;
  // These forms of a load claim side effects that the plain one lacks.
  if (Info.Name.starts_with("LD") &&
      (Info.Name.ends_with("_PSEUDO") || Info.Name.contains("_STRIDED")))
    Op.Desc = &Builder.instrInfo().get(Info.Family);
  if (Info.Does == Semantics::SetTags)
    Builder.frame()->doubt("no rule for merged stores of memory tags");
  if (Info.LacksShift)
    Op.Constants.push_back(0);
  bool ImmediatesAreZero =
      all_of(Op.Constants, [](uint64_t Each) { return Each == 0; });
  switch (Info.Does) {
  case Semantics::Move:
    return Builder.move(Op.Defs.front(), Op.Uses.front());
  case Semantics::Zero:
  case Semantics::VectorImmediate:
    if (ImmediatesAreZero)
      return Builder.setConstant(Op.Defs.front(), 0);
    break;
  case Semantics::Or:
    if (ImmediatesAreZero &&
        (Op.Uses.front().IsZero || all_of(Op.Uses, [&](const Place &Use) {
           return Use.sameBytes(Op.Uses.back());
         }))) {
      // The output keeps the operation, for an input that has the zero in a
      // virtual register.
      if (Builder.isInput())
        return Builder.move(Op.Defs.front(), Op.Uses.back());
      Op.setIdentity(Op.Uses.back());
    }
    break;
  case Semantics::Gather:
    for (auto [Member, From] : zip(Op.Defs.front().Members, Op.Uses))
      Builder.transfer(Member.Bytes, From.source(0));
    return Builder.commit();
  case Semantics::BitSelect:
    describeSelection(Op);
    break;
  case Semantics::ReadFlags:
  case Semantics::WriteFlags:
    if (liftCopyOfFlags(Op))
      return;
    break;
  case Semantics::Branch:
  case Semantics::CompareAndBranch:
  case Semantics::BranchIfZero:
  case Semantics::BranchIfNonZero:
    describeBranch(Op);
    break;
  case Semantics::Return:
    // The link register is checked with the callee-saved ones.
    if (Op.Uses.empty() || Op.Uses.front().Reg == Names.reg("LR")) {
      Op.Family = *Names.opcode("RET_ReallyLR");
      Op.Desc = &Builder.instrInfo().get(Op.Family);
      Op.Uses.clear();
      Op.Constants.clear();
    }
    break;
  default:
    break;
  }
  if (Builder.isInput())
    addDestructiveForms(Info, Names, Op);
  if (MI.getDesc().isCommutable())
    Op.allowSwap(0, 1);
  Builder.emit(Op);
}

void Lifting::run() {
  if (std::optional<uint64_t> Number = movedImmediate(MI, Info.Does))
    return Builder.setConstant(Builder.operand(0), *Number);
  bool IsLifted = false;
  switch (Info.Does) {
  case Semantics::Mark:
    return;
  case Semantics::Hint:
    IsLifted =
        immediate(0) == NoOperation ||
        (immediate(0) >= FirstTargetMark && immediate(0) <= LastTargetMark);
    break;
  case Semantics::Load:
  case Semantics::Store:
    IsLifted = (Info.Does == Semantics::Load && liftSymbol()) ||
               liftAccess(MI, Info, Names, Builder);
    break;
  case Semantics::AddressOf:
  case Semantics::AddressFromTable:
    IsLifted = liftSymbol();
    break;
  case Semantics::AddImmediate:
  case Semantics::SubtractImmediate:
  case Semantics::AddVectors:
    IsLifted = liftSum();
    break;
  case Semantics::AndImmediate:
  case Semantics::UnsignedField:
  case Semantics::SignedField:
    IsLifted = liftBytes();
    break;
  default:
    break;
  }
  if (!IsLifted)
    liftOther();
}

class Rules final : public TargetRules {
public:
  explicit Rules(const MachineFunction &MF)
      : Table(MF), OwnFrame(Table), WZR(Table.names().reg("WZR")),
        XZR(Table.names().reg("XZR")) {}

  bool areComplete() const override { return true; }
  const FrameRules *frame() const override { return &OwnFrame; }

  StringRef obstacleTo(const MachineInstr &MI) const override {
    return aarch64::obstacleTo(MI, Table.get(MI));
  }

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

  SmallVector<Equality, 2>
  equalitiesOn(const MachineBasicBlock &From,
               const MachineBasicBlock &To) const override {
    return equalitiesBetween(From, To, Table);
  }
  void lift(const MachineInstr &MI, StepBuilder &Builder) const override {
    Lifting(MI, Table, Builder).run();
  }

private:
  mutable OpcodeTable Table;
  Frame OwnFrame;
  MCRegister WZR, XZR;
};

} // namespace
} // namespace rafuzz::aarch64

std::unique_ptr<rafuzz::TargetRules>
rafuzz::createAArch64Rules(const MachineFunction &MF) {
  return std::make_unique<aarch64::Rules>(MF);
}
