// x86. An instruction with a memory operand is lifted as its register form,
// with the spill slot, or a separate load, in that operand's place. Folding and
// unfolding then change nothing.

#include "oracles/lift/Operands.h"
#include "oracles/rules/Registry.h"
#include "oracles/rules/x86/Commutes.h"
#include "oracles/rules/x86/Pseudos.h"
#include "oracles/rules/x86/Shuffles.h"
#include "oracles/rules/x86/Sums.h"

#include "llvm/CodeGen/MachineConstantPool.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/Constant.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz::x86 {
namespace {

constexpr unsigned WidestVector = 64;

enum Temporary { Loaded, Spread, ToStore };

/// Lifts one instruction.
class Lifting {
public:
  Lifting(const MachineInstr &MI, OpcodeTable &Table, StepBuilder &Builder)
      : MI(MI), MF(*MI.getMF()), Table(Table), Builder(Builder),
        Where(Builder.places()), Own(Table.get(MF, MI.getOpcode())) {}

  void run();

private:
  const MachineOperand &address(unsigned Part) const {
    return MI.getOperand(*Own.Address + Part);
  }
  bool addressesSlot() const { return Builder.isSpillSlot(address(0)); }
  Place slot(unsigned Bytes);
  std::optional<uint64_t> pooledPattern(unsigned Bytes) const;
  Operation access(Operation::Memory Kind);
  unsigned alignment(unsigned Bytes) const;
  Place load(unsigned Bytes);
  unsigned registerBytes(const MCInstrDesc &Desc, unsigned Index) const;
  bool liftWholeSlotAccess();
  void liftMemoryForm();
  void liftRegisterForm(const Opcode &Info, Operation &Op);
  void liftImmediate(const Opcode &Info, Operation &Op);
  void liftSelection(const Opcode &Info, Operation &Op);

  const MachineInstr &MI;
  const MachineFunction &MF;
  OpcodeTable &Table;
  StepBuilder &Builder;
  Places &Where;
  const Opcode &Own;
};

Place Lifting::slot(unsigned Bytes) {
  int Index = address(0).getIndex();
  int64_t Offset = address(3).isImm() ? address(3).getImm() : 0;
  Align Has = commonAlignment(MF.getFrameInfo().getObjectAlign(Index), Offset);
  if (Own.NeedsAlignment && Has.value() < Bytes)
    Where.SlotFault =
        formatv("needs {0}-byte alignment, and %stack.{1} gives {2}", Bytes,
                Index, Has.value());
  if (address(2).getReg())
    Where.Unsupported = "a spill slot is addressed with an index";
  return Where.slot(Index, Offset, Bytes);
}

/// A vector of zeros or ones is rematerialized as a load from the constant
/// pool.
std::optional<uint64_t> Lifting::pooledPattern(unsigned Bytes) const {
  if (!address(3).isCPI() || address(2).getReg())
    return std::nullopt;
  const MachineConstantPoolEntry &Entry =
      MF.getConstantPool()->getConstants()[address(3).getIndex()];
  if (Entry.isMachineConstantPoolEntry() ||
      address(3).getOffset() + Bytes > Entry.getSizeInBytes(MF.getDataLayout()))
    return std::nullopt;
  if (Entry.Val.ConstVal->isNullValue())
    return 0;
  return Entry.Val.ConstVal->isAllOnesValue() ? std::optional(~0ULL)
                                              : std::nullopt;
}

Operation Lifting::access(Operation::Memory Kind) {
  static const uint64_t Load = hashName("load"), Store = hashName("store");
  Operation Access;
  Access.Family = Kind == Operation::Memory::Load ? Load : Store;
  Access.Access = Kind;
  for (unsigned Part = 0; Part < AddressOperands; ++Part)
    Builder.addOperand(Access, *Own.Address + Part);
  return Access;
}

/// What the instruction needs, or in the input the most that is known.
unsigned Lifting::alignment(unsigned Bytes) const {
  uint64_t Known = Own.NeedsAlignment ? Bytes : 1;
  if (!Builder.isInput())
    return Known;
  for (const MachineMemOperand *Access : MI.memoperands())
    Known = std::max(Known, Access->getAlign().value());
  if (address(0).isFI() && address(3).isImm())
    Known = std::max(Known, commonAlignment(MF.getFrameInfo().getObjectAlign(
                                                address(0).getIndex()),
                                            address(3).getImm())
                                .value());
  return std::min<uint64_t>(Known, WidestVector);
}

Place Lifting::load(unsigned Bytes) {
  if (addressesSlot())
    return slot(Bytes);
  Place Value = Where.scratch(Loaded, Bytes);
  if (std::optional<uint64_t> Pattern = pooledPattern(Bytes); Pattern) {
    Builder.transfer(Value.Members.front().Bytes,
                     flat::Source::constant(*Pattern, Bytes));
    Builder.commit();
    return Value;
  }
  Operation Load = access(Operation::Memory::Load);
  Load.Defs.push_back(Value);
  Load.LoadedBytes = Bytes;
  Load.Alignment = alignment(Bytes);
  Builder.emit(Load);
  return Value;
}

unsigned Lifting::registerBytes(const MCInstrDesc &Desc, unsigned Index) const {
  const TargetRegisterClass *Class = Builder.operandClass(Desc, Index);
  return Class ? Builder.registerInfo().getRegSizeInBits(*Class) / 8 : 0;
}

bool Lifting::liftWholeSlotAccess() {
  bool Loads = Own.LoadsWholeSlot;
  if ((!Loads && !Own.StoresWholeSlot) || !addressesSlot())
    return false;
  Place Reg = Builder.operand(Loads ? 0 : AddressOperands);
  Place Slot = Where.slot(address(0).getIndex(), 0, Reg.size());
  Builder.move(Loads ? Reg : Slot, Loads ? Slot : Reg);
  return true;
}

void Lifting::liftMemoryForm() {
  const MCInstrDesc &Desc =
      Builder.instrInfo().get(Own.RegisterForm.value_or(MI.getOpcode()));
  const Opcode &Info = Table.get(MF, Desc.getOpcode());
  unsigned Address = *Own.Address;
  bool Writes = Own.RegisterForm ? Desc.getNumDefs() > MI.getDesc().getNumDefs()
                                 : Desc.getNumDefs() == 0;
  bool Reads =
      !Writes || (Own.RegisterForm && Desc.getNumOperands() + AddressOperands -
                                              MI.getDesc().getNumOperands() ==
                                          2);
  // Only spills are folded into an instruction's result.
  if (Own.RegisterForm ? Writes && !addressesSlot()
                       : Own.Does == Semantics::Opaque)
    return Builder.emit(Builder.describe());

  unsigned Named = Own.RegisterForm
                       ? registerBytes(Desc, Address)
                       : registerBytes(Desc, Writes ? AddressOperands : 0);
  unsigned Bytes = Own.MemoryBytes ? Own.MemoryBytes : Named;
  Operation Op;
  Op.Desc = &Desc;
  for (unsigned Index = 0; Index < Address; ++Index)
    Builder.addOperand(Op, Index);
  if (Writes)
    Op.Defs.push_back(addressesSlot() ? slot(Bytes)
                                      : Where.scratch(ToStore, Bytes));
  if (Reads) {
    Op.Uses.push_back(load(Bytes));
    Op.Uses.back().IsNarrowed = true;
  }
  if (Own.BroadcastsMemory) {
    Place Element = std::exchange(Op.Uses.back(), Where.scratch(Spread, Named));
    liftBroadcast(Op.Uses.back(), Element, Bytes, Builder);
  }
  for (unsigned Index = Address + AddressOperands, End = ownOperands(MI).size();
       Index < End; ++Index)
    Builder.addOperand(Op, Index);
  liftRegisterForm(Info, Op);

  if (Writes && !addressesSlot()) {
    Operation Store = access(Operation::Memory::Store);
    Store.Constants.push_back(Bytes);
    Store.Uses.push_back(Where.scratch(ToStore, Bytes));
    Builder.emit(Store);
  }
}

void Lifting::liftImmediate(const Opcode &Info, Operation &Op) {
  const MachineOperand &Value = ownOperands(MI).back();
  Place &To = Op.Defs.front();
  // MOV32ri64 names a 64-bit register and writes its low half.
  if (Info.Width) {
    auto &[Bytes, Layout] = To.Members.only();
    Bytes.Size = Layout.Size = Layout.RegisterSize = Info.Width;
  }
  if (Value.isImm())
    return Builder.setConstant(To, Value.getImm());
  Op.Family =
      hashName(StringRef(Info.Name).ends_with("i32") ? "sign-extended symbol"
                                                     : "symbol");
  Op.Desc = nullptr;
  Builder.emit(Op);
}

/// A masked move has the operands (kept, mask, chosen), and its three-address
/// form (mask, kept, chosen).
void Lifting::liftSelection(const Opcode &Info, Operation &Op) {
  unsigned Bytes = Op.Defs.front().size();
  if (Info.Does == Semantics::MaskedBroadcast) {
    Place Element = std::exchange(Op.Uses.back(), Where.scratch(Spread, Bytes));
    liftBroadcast(Op.Uses.back(), Element, Info.Width, Builder);
  }
  if (Info.Does != Semantics::MaskedBlend)
    std::swap(Op.Uses[0], Op.Uses[1]);
  Op.Family = hashName("select");
  Op.Constants = {Info.Width, Bytes};
  Builder.emit(Op);
}

void Lifting::liftRegisterForm(const Opcode &Info, Operation &Op) {
  Op.Family = Info.Family;
  switch (Info.Does) {
  case Semantics::Constant:
    return Builder.setConstant(Op.Defs.front(), Info.Pattern);
  case Semantics::Immediate:
    return liftImmediate(Info, Op);
  case Semantics::MaskedMove:
  case Semantics::MaskedBroadcast:
  case Semantics::MaskedBlend:
    return liftSelection(Info, Op);
  default:
    break;
  }
  if (liftShuffle(Info, Op, Builder))
    return;

  // A result that other forms give, though with other flags, is a step apart.
  std::optional<Operation> Value = asSum(Info, Op);
  relateToExpansion(MI, Info, Op, Value ? *Value : Op, Builder);

  if (Builder.isInput())
    addCommutedForms(Info, Op);
  // The flags come first, since the result may overwrite an operand.
  if (Value)
    Op.Defs.clear();
  Builder.emit(Op);
  if (Value)
    Builder.emit(*Value);
}

void Lifting::run() {
  if (Own.ConfiguresTiles)
    Where.Unsupported = "AMX tile configuration is written during allocation";
  if (Own.Does == Semantics::AddressOf)
    return Builder.emit(addressAsSum(MI, Builder));
  if (Own.PushesOrPops && liftPushedConstant(MI, Builder))
    return;
  if (Own.Address)
    return liftWholeSlotAccess() ? void() : liftMemoryForm();

  Operation Op = Builder.describe();
  // Condition codes come in pairs of a test and its negation.
  if (Own.JumpsOnCondition) {
    Op.Negated = Op.Constants.back() & 1;
    Op.Constants.back() &= ~1ULL;
  }
  liftRegisterForm(Own, Op);
}

class Rules final : public TargetRules {
public:
  explicit Rules(const MachineFunction &MF)
      : Table(MF),
        MaskBytes(MF.getSubtarget().checkFeatures("+avx512bw") ? 8 : 2) {}

  bool areComplete() const override { return true; }

  bool isTuple(const TargetRegisterInfo &TRI, MCRegister Reg) const override {
    return StringRef(TRI.getName(Reg)).contains("_K");
  }

  unsigned registerBytes(StringRef Name, unsigned Declared) const override {
    return Name.size() == 2 && Name[0] == 'K' ? MaskBytes : Declared;
  }

  unsigned classBytes(StringRef Name, unsigned Declared) const override {
    return Name.starts_with("FR16") ? 2 : Declared;
  }

  /// 32-bit results do, and vector results but for the SSE encodings. A pseudo
  /// takes the VEX encoding wherever the upper bytes exist.
  bool zeroesRest(const MachineInstr &MI,
                  const RegisterMember &Member) const override {
    if (Member.ContainerSize == 8)
      return Member.RegisterSize == 4;
    return Member.ContainerSize == 64 &&
           (MI.getDesc().isPseudo() ||
            Table.get(*MI.getMF(), MI.getOpcode()).Name[0] == 'V');
  }

  void lift(const MachineInstr &MI, StepBuilder &Builder) const override {
    Lifting(MI, Table, Builder).run();
  }

private:
  mutable OpcodeTable Table;
  unsigned MaskBytes;
};

} // namespace
} // namespace rafuzz::x86

std::unique_ptr<rafuzz::TargetRules>
rafuzz::createX86Rules(const MachineFunction &MF) {
  return std::make_unique<x86::Rules>(MF);
}
