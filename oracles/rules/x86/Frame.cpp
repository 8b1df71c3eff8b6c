#include "oracles/rules/x86/Frame.h"

#include "oracles/frame/StackFlow.h"
#include "oracles/lift/Operands.h"
#include "oracles/rules/x86/Memory.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace rafuzz::x86 {

static constexpr unsigned RedZoneBytes = 128, LongestStore = 512;

Frame::Frame(const MachineFunction &MF, OpcodeTable &Table) : Table(Table) {
  const TargetNames &Names = TargetNames::of(MF.getSubtarget());
  StackPointer = Names.reg("RSP");
  ShadowStackPointer = Names.reg("SSP");
  BasePointer = Names.reg("RBX");
  LentToCalls = {BasePointer, Names.reg("EBX"), Names.reg("ESI")};
  Probed = Names.reg("EAX");
  ReturnAddressBytes = MF.getTarget().getTargetTriple().isArch64Bit() ? 8 : 4;
  KeptBesideMasks = Names.reg(ReturnAddressBytes == 8 ? "RBP" : "EBP");
}

unsigned Frame::redZone(const MachineFunction &MF) const {
  const llvm::Function &F = MF.getFunction();
  bool IsOfWindows = F.getCallingConv() == CallingConv::Win64 ||
                     (MF.getTarget().getTargetTriple().isOSWindows() &&
                      F.getCallingConv() != CallingConv::X86_64_SysV);
  return ReturnAddressBytes == 8 && !IsOfWindows &&
                 !F.hasFnAttribute(Attribute::NoRedZone)
             ? RedZoneBytes
             : 0;
}

/// On 32-bit Windows the routine that probes also makes the room.
bool Frame::callMakesAlloca(const MachineInstr &MI) const {
  return MI.isCall() && ReturnAddressBytes == 4 && !isOfFrame(MI) &&
         MI.getOperand(0).isSymbol() &&
         is_contained({"_chkstk", "_alloca"},
                      StringRef(MI.getOperand(0).getSymbolName()));
}

bool Frame::needsAlignedStack(const MachineInstr &MI) const {
  StringRef Name = Table.get(*MI.getMF(), MI.getOpcode()).Name;
  return Name.starts_with("PUSH2") || Name.starts_with("POP2");
}

bool Frame::comparesAddresses(const MachineInstr &MI) const {
  const MachineFunction &MF = *MI.getMF();
  StringRef Name = MF.getSubtarget().getInstrInfo()->getName(MI.getOpcode());
  return Name == "CMP64rr" ||
         (Name == "CMP32rr" && MF.getDataLayout().getPointerSize() == 4);
}

unsigned Frame::takenOn(const MachineInstr &Branch) const {
  // By pairs of a condition and its negation: O, B, E, BE, S, P, L and LE.
  static constexpr unsigned Tests[] = {
      0, WhenLess, WhenEqual, WhenLess | WhenEqual,
      0, 0,        WhenLess,  WhenLess | WhenEqual};
  if (!Table.get(*Branch.getMF(), Branch.getOpcode()).JumpsOnCondition)
    return 0;
  uint64_t Code = Branch.getOperand(1).getImm() & 15;
  unsigned Test = Tests[Code / 2];
  return Test && Code % 2 ? AnyRelation & ~Test : Test;
}

/// Five words, and an error code if the handler takes one.
std::optional<unsigned>
Frame::interruptFrameBytes(const MachineFunction &MF) const {
  const llvm::Function &F = MF.getFunction();
  if (F.getCallingConv() != CallingConv::X86_INTR || ReturnAddressBytes != 8)
    return std::nullopt;
  return ReturnAddressBytes * (F.arg_size() == 2 ? 6 : 5);
}

/// A handler takes its error code off the stack, and a pseudo says how much its
/// expansion will add.
int64_t Frame::stackBytesAtReturn(const MachineInstr &Return) const {
  const llvm::Function &F = Return.getMF()->getFunction();
  if (F.getCallingConv() != CallingConv::X86_INTR || F.arg_size() != 2)
    return 0;
  return (Return.getNumExplicitOperands() && Return.getOperand(0).isImm()
              ? Return.getOperand(0).getImm()
              : 0) -
         ReturnAddressBytes;
}

static Known sumOf(Known Base, Known Addend) {
  return Addend.isAddress() ? Addend.plus(Base.number())
                            : Base.plus(Addend.number());
}

/// What \p MI gives its first operand. Nothing at all if there is no rule.
static std::optional<Known> resultOf(const MachineInstr &MI, const Opcode &Info,
                                     const KnownValues &Before) {
  auto Operand = [&](unsigned Index) {
    return Before.of(MI.getOperand(Index));
  };
  if (Info.Address)
    return Info.Does == Semantics::Move && Info.MemoryBytes >= 4
               ? Before.storedAt(knownAddress(MI, *Info.Address, Before))
               : Known();
  switch (Info.Does) {
  case Semantics::Move:
    return is_contained({"MOV32rr", "MOV64rr"}, Info.Name) ? Operand(1)
                                                           : Known();
  case Semantics::Immediate:
    return Info.Width && Operand(1).number()
               ? Known::constant(uint32_t(*Operand(1).number()))
               : Operand(1);
  case Semantics::AddressOf:
    return knownAddress(MI, 1, Before);
  case Semantics::Add:
    return sumOf(Operand(1), Operand(2));
  case Semantics::Subtract:
  case Semantics::SubtractRegister:
    if (std::optional<int64_t> Amount = Operand(2).number())
      return Operand(1).plus(int64_t(-uint64_t(*Amount)));
    return std::nullopt;
  default:
    if (StringRef(Info.Name).starts_with("AND") &&
        MI.getNumExplicitOperands() == 3 && MI.getOperand(2).isImm())
      return Operand(1).masked(MI.getOperand(2).getImm());
    // What has single bits changed is no longer an address in the frame.
    for (StringRef Stem : {"BT", "OR", "XOR"})
      if (StringRef(Info.Name).starts_with(Stem))
        return Known();
    return std::nullopt;
  }
}

bool Frame::follow(const MachineInstr &MI, const KnownValues &Before,
                   KnownValues &After) const {
  const MachineFunction &MF = *MI.getMF();
  const Opcode &Info = Table.get(MF, MI.getOpcode());
  Known Top = Before.of(StackPointer);
  if (Info.StackBytes) {
    After.set(StackPointer, Top.plus(Info.StackBytes));
    bool HasRegister =
        MI.getNumExplicitOperands() == 1 && MI.getOperand(0).isReg();
    if (Info.StackBytes < 0)
      After.store(Top.plus(Info.StackBytes), -Info.StackBytes,
                  HasRegister ? Before.of(MI.getOperand(0)) : Known());
    else if (HasRegister)
      After.set(MI.getOperand(0).getReg(), Before.storedAt(Top));
    return true;
  }
  if (MI.isCall() && MI.getFlag(MachineInstr::FrameSetup)) {
    // Only on 32-bit Windows does the routine itself make the room.
    Known Size = Before.of(Probed);
    After.set(Probed, Size);
    if (ReturnAddressBytes == 4 && Size.number() &&
        MF.getTarget().getTargetTriple().isOSWindows())
      After.set(StackPointer, Top.plus(-*Size.number()));
    return true;
  }
  if (Info.Does == Semantics::ExchangeSavingBase)
    for (Register Reg : {MI.getOperand(0).getReg(), Register(BasePointer)})
      After.set(Reg, Before.of(MI.getOperand(SavedBaseOperand)));
  if (Info.Address && MI.mayStore())
    After.store(knownAddress(MI, *Info.Address, Before),
                Info.MemoryBytes ? Info.MemoryBytes : LongestStore,
                Info.Does == Semantics::Move && isSpill(MI) &&
                        Info.MemoryBytes >=
                            MI.getMF()->getDataLayout().getPointerSize()
                    ? Before.of(MI.getOperand(AddressOperands))
                    : Known());
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  auto IsOfStackPointer = [&](Register Reg) {
    return Reg.isPhysical() && TRI.regsOverlap(Reg, StackPointer);
  };
  for (const MachineOperand &MO : MI.defs())
    if (MO.getOperandNo() && MO.isReg() && IsOfStackPointer(MO.getReg()))
      After.set(StackPointer, {});
  if (!MI.getNumExplicitDefs() || MI.getOperand(0).getSubReg() ||
      !MI.getOperand(0).getReg())
    // These become loops that move it.
    return !StringRef(Info.Name).starts_with("STACKALLOC");

  Register To = MI.getOperand(0).getReg();
  std::optional<Known> Made = resultOf(MI, Info, Before);
  bool IsStackPointer = IsOfStackPointer(To);
  if (!Made || (Made->Kind == Known::Nothing && !IsStackPointer))
    return !IsStackPointer;
  uint64_t Bytes = TRI.getRegSizeInBits(To, MF.getRegInfo()) / 8;
  if (Made->number() && Bytes == 4)
    Made = Known::constant(uint32_t(*Made->number()));
  if (Bytes <= 8 &&
      Bytes >= (Made->number() ? 4 : MF.getDataLayout().getPointerSize()))
    After.set(To, *Made);
  else if (IsStackPointer)
    After.set(To, {});
  return true;
}

} // namespace rafuzz::x86
