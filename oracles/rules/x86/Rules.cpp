// x86. An instruction with a memory operand is lifted as its register form,
// with the spill slot, or a separate load, in that operand's place. Folding and
// unfolding then change nothing.

#include "oracles/lift/Operands.h"
#include "oracles/rules/Registry.h"
#include "oracles/rules/x86/Commutes.h"
#include "oracles/rules/x86/Encoding.h"
#include "oracles/rules/x86/Frame.h"
#include "oracles/rules/x86/Memory.h"
#include "oracles/rules/x86/Pseudos.h"
#include "oracles/rules/x86/Shuffles.h"
#include "oracles/rules/x86/Sums.h"
#include "oracles/rules/x86/Transfers.h"

#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace rafuzz::x86 {
namespace {

/// Among the flags of a descriptor.
constexpr uint64_t EncodingForm = 127;
/// Those that VZEROUPPER knows, and the bytes that it keeps of each.
constexpr unsigned OlderVectors = 16, LowLaneBytes = 16;

/// Lifts one instruction.
class Lifting {
public:
  Lifting(const MachineInstr &MI, OpcodeTable &Table, StepBuilder &Builder)
      : MI(MI), MF(*MI.getMF()), Table(Table), Builder(Builder),
        Where(Builder.places()), Own(Table.get(MF, MI.getOpcode())) {}

  void run();

private:
  Operation describe();
  unsigned registerBytes(const MCInstrDesc &Desc, unsigned Index) const;
  void liftOpaqueAccess(MemoryOperand &Memory);
  void liftMemoryForm();
  void evaluateExtension(const Opcode &Info, ArrayRef<int> Narrow,
                         Operation &Op);
  void zeroUpperLanes();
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

Operation Lifting::describe() {
  Operation Op = Builder.describe();
  Op.Family = Own.Family;
  Op.IsOrdered = Own.UsesFloatStack;
  return Op;
}

unsigned Lifting::registerBytes(const MCInstrDesc &Desc, unsigned Index) const {
  const TargetRegisterClass *Class = Builder.operandClass(Desc, Index);
  return Class ? Builder.registerInfo().getRegSizeInBits(*Class) / 8 : 0;
}

void Lifting::liftOpaqueAccess(MemoryOperand &Memory) {
  if (!Memory.isPrivate())
    return Builder.emit(describe());
  if (Own.LoadsWholeSlot || Own.StoresWholeSlot) {
    Place Reg = Builder.operand(Own.LoadsWholeSlot ? 0 : AddressOperands);
    Place Slot = Memory.slot(Reg.size());
    return Builder.move(Own.LoadsWholeSlot ? Reg : Slot,
                        Own.LoadsWholeSlot ? Slot : Reg);
  }
  if (!Memory.bytes() || Own.IsMasked)
    Where.Unsupported = "no rule for a spill slot in " + Own.Name;
  Operation Op;
  Op.Family = flat::mix(Own.Family, Memory.bytes());
  Op.Desc = &MI.getDesc();
  Op.Access = Operation::Memory::Private;
  Op.IsOrdered = Own.UsesFloatStack;
  for (unsigned Index : seq(ownOperands(MI).size()))
    if (Index < *Own.Address || Index >= *Own.Address + AddressOperands)
      Builder.addOperand(Op, Index);
  if (MI.mayLoad())
    Op.Uses.push_back(Memory.slot(std::max(Memory.bytes(), 1U)));
  if (MI.mayStore())
    Op.Defs.push_back(Memory.slot(std::max(Memory.bytes(), 1U)));
  Builder.emit(Op);
}

/// A wide constant may be loaded as a narrow one that is extended.
void Lifting::evaluateExtension(const Opcode &Info, ArrayRef<int> Narrow,
                                Operation &Op) {
  SmallVector<int, 64> Wide;
  bool IsSigned = StringRef(Info.Name).contains("SX");
  for (; !Narrow.empty(); Narrow = Narrow.drop_front(Info.Width)) {
    append_range(Wide, Narrow.take_front(Info.Width));
    Wide.append(Info.Pattern - Info.Width,
                IsSigned && Wide.back() > 127 ? 255 : 0);
  }
  Place Value = Where.scratch(Spread, Wide.size());
  setBytes(Value, Wide, Builder);
  Op.setIdentity(Value);
}

void Lifting::liftMemoryForm() {
  MemoryOperand Memory(MI, Own, Builder);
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
  if (Own.RegisterForm ? Writes && !Memory.isPrivate()
                       : Own.Does == Semantics::Opaque ||
                             Own.Does == Semantics::SaveVectorArguments)
    return liftOpaqueAccess(Memory);

  unsigned Named = Own.RegisterForm
                       ? registerBytes(Desc, Address)
                       : registerBytes(Desc, Writes ? AddressOperands : 0);
  unsigned Bytes = Own.MemoryBytes ? Own.MemoryBytes : Named;
  Operation Op;
  Op.Desc = &Desc;
  Op.IsOrdered = Own.UsesFloatStack;
  for (unsigned Index = 0; Index < Address; ++Index)
    Builder.addOperand(Op, Index);
  if (Writes)
    Op.Defs.push_back(Memory.isPrivate() ? Memory.slot(Bytes)
                                         : Where.scratch(ToStore, Bytes));
  if (Reads) {
    Op.Uses.push_back(Memory.load(Bytes));
    Op.Uses.back().IsNarrowed = true;
  }
  if (Info.Does == Semantics::ExtendElements && !Memory.pooled(Bytes).empty())
    evaluateExtension(Info, Memory.pooled(Bytes), Op);
  if (Own.BroadcastsMemory) {
    Place Element = std::exchange(Op.Uses.back(), Where.scratch(Spread, Named));
    liftBroadcast(Op.Uses.back(), Element, Bytes, Builder);
  }
  for (unsigned Index = Address + AddressOperands, End = ownOperands(MI).size();
       Index < End; ++Index)
    Builder.addOperand(Op, Index);
  liftRegisterForm(Info, Op);

  if (Writes && !Memory.isPrivate())
    Memory.store(Where.scratch(ToStore, Bytes));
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
  Builder.emit(
      symbolIn(To, Value, StringRef(Info.Name).ends_with("i32"), Builder));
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

void Lifting::zeroUpperLanes() {
  const TargetNames &Names = TargetNames::of(MF.getSubtarget());
  for (unsigned Index : seq(OlderVectors)) {
    flat::Range Whole = Where.of(Names.reg("ZMM" + std::to_string(Index)))
                            .Members.front()
                            .Bytes;
    unsigned Rest = Whole.Size - LowLaneBytes;
    Builder.transfer(Whole.slice(LowLaneBytes, Rest),
                     flat::ByteSource::constant(0, Rest));
  }
  Builder.commit();
}

void Lifting::run() {
  if (Own.ConfiguresTiles)
    Where.Unsupported = "AMX tile configuration is written during allocation";
  if (StringRef(Own.Name).starts_with("EH_SjLj"))
    Builder.frame()->doubt("no rule for the built-in setjmp");
  // The program's code counts on the direction flag being clear anyway.
  if (Own.Name == "CLD" && isOfFrame(MI))
    return;
  if (Own.Does == Semantics::Mark || liftTransfer(MI, Own, Table, Builder))
    return;
  if (Own.Does == Semantics::ZeroUpperLanes)
    return zeroUpperLanes();
  if (Own.Does == Semantics::AddressOf)
    return Builder.emit(addressAsSum(MI, Builder));
  if (Own.Address)
    return liftMemoryForm();
  Operation Op = describe();
  liftRegisterForm(Own, Op);
}

class Rules final : public TargetRules {
public:
  explicit Rules(const MachineFunction &MF)
      : Table(MF), OwnFrame(MF, Table), Encodable(MF),
        MaskBytes(MF.getSubtarget().checkFeatures("+avx512bw") ? 8 : 2) {}

  bool areComplete() const override { return true; }

  const FrameRules *frame() const override { return &OwnFrame; }

  /// The x87 instructions on flat registers show it only by having no encoding.
  bool isPseudo(const MCInstrDesc &Desc) const override {
    return Desc.isPseudo() || !(Desc.TSFlags & EncodingForm);
  }

  StringRef obstacleTo(const MachineInstr &MI) const override {
    return Encodable.obstacleTo(MI, Table.get(*MI.getMF(), MI.getOpcode()));
  }

  bool fitsBeyondClass(const MachineOperand &MO,
                       StringRef Class) const override {
    const MachineFunction &MF = *MO.getParent()->getMF();
    const TargetNames &Names = TargetNames::of(MF.getSubtarget());
    // This class of tail calls has the scratch registers of System V.
    // Microsoft's convention also has r10, and LLVM uses it there.
    if (const Triple &Target = MF.getTarget().getTargetTriple();
        Class == "GR64_TC")
      return MO.getReg() == Names.reg("R10") &&
             (Target.isOSWindows() || Target.isUEFI() ||
              MF.getFunction().getCallingConv() == CallingConv::Win64);
    // No pseudo is given APX's registers, but LLVM 22 makes this one of a copy
    // that has them.
    return Table.get(MF, MO.getParent()->getOpcode()).Name == "MOV32ri64" &&
           Names.regClass("GR64")->contains(MO.getReg());
  }

  bool retunesVectors() const override { return true; }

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

  void findAddresses(const MachineInstr &Assembly,
                     StepBuilder &Builder) const override {
    for (unsigned At = InlineAsm::MIOp_FirstOperand;
         At < ownOperands(Assembly).size(); ++At) {
      InlineAsm::Flag Group(Assembly.getOperand(At).getImm());
      if (Group.isMemKind() &&
          Group.getNumOperandRegisters() == AddressOperands)
        foldFrameAddress(Assembly, At + 1, Builder);
      At += Group.getNumOperandRegisters();
    }
  }

  void lift(const MachineInstr &MI, StepBuilder &Builder) const override {
    Lifting(MI, Table, Builder).run();
  }

private:
  mutable OpcodeTable Table;
  Frame OwnFrame;
  Encodings Encodable;
  unsigned MaskBytes;
};

} // namespace
} // namespace rafuzz::x86

std::unique_ptr<rafuzz::TargetRules>
rafuzz::createX86Rules(const MachineFunction &MF) {
  return std::make_unique<x86::Rules>(MF);
}
