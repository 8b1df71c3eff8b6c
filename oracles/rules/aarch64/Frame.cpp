#include "oracles/rules/aarch64/Frame.h"

#include "oracles/lift/Operands.h"
#include "oracles/rules/aarch64/Constants.h"
#include "oracles/rules/aarch64/Memory.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace rafuzz::aarch64 {

static constexpr unsigned RedZoneBytes = 128, LongestSpill = 128;

Frame::Frame(OpcodeTable &Table)
    : Table(Table), WZR(Table.names().reg("WZR")),
      XZR(Table.names().reg("XZR")) {
  StackPointer = Table.names().reg("SP");
  LinkRegister = Table.names().reg("LR");
}

bool Frame::comparesAddresses(const MachineInstr &MI) const {
  constexpr int64_t WholeAndUnshifted = 24;
  return Table.get(MI).Name == "SUBSXrx64" &&
         MI.getOperand(3).getImm() == WholeAndUnshifted;
}

unsigned Frame::takenOn(const MachineInstr &Branch) const {
  // By pairs of a condition and its negation: EQ, HS, MI, VS, HI, GE, GT and
  // AL.
  static constexpr unsigned Tests[] = {
      WhenEqual,   WhenEqual | WhenGreater, 0,           0,
      WhenGreater, WhenEqual | WhenGreater, WhenGreater, 0};
  if (Table.get(Branch).Does != Semantics::Branch)
    return 0;
  uint64_t Code = Branch.getOperand(0).getImm() & 15;
  unsigned Test = Tests[Code / 2];
  return Test && Code % 2 ? AnyRelation & ~Test : Test;
}

/// LLVM's offsets of scalable objects leave out the padding that keeps the
/// accesses of the streaming unit apart from the others.
StringRef Frame::unusualFeature(const MachineFunction &MF) const {
  const MachineFrameInfo &Objects = MF.getFrameInfo();
  auto Has = [&](StringRef Mode) {
    return MF.getFunction().hasFnAttribute(("aarch64_pstate_sm_" + Mode).str());
  };
  return (Has("enabled") || Has("compatible") || Has("body")) &&
                 any_of(seq(Objects.getObjectIndexEnd()),
                        [&](int Index) { return isScalable(Objects, Index); })
             ? "scalable objects in a streaming function"
             : "";
}

unsigned Frame::redZone(const MachineFunction &) const {
  static const cl::Option *Switch =
      cl::getRegisteredOptions().lookup("aarch64-redzone");
  return Switch && Switch->getNumOccurrences() ? RedZoneBytes : 0;
}

flat::FramePoint Frame::placeAmongScalable(const MachineFunction &MF, int Index,
                                           flat::FramePoint Body) const {
  const MachineFrameInfo &Objects = MF.getFrameInfo();
  int64_t Offset = Objects.getObjectOffset(Index);
  // Scalable objects lie just below the area for registers that are saved at a
  // fixed size. Its padding may hold an object, which then never moves.
  int64_t Top = 0, ScalableSaves = 0;
  for (const CalleeSavedInfo &Saved : Objects.getCalleeSavedInfo()) {
    int64_t &End =
        isScalable(Objects, Saved.getFrameIdx()) ? ScalableSaves : Top;
    End = std::min(End, Objects.getObjectOffset(Saved.getFrameIdx()));
  }
  Top &= -16;
  if (isScalable(Objects, Index))
    return {flat::FrameBase::Entry, 0, Top + Offset * ModelledVectorScale};
  // Windows saves the scalable registers first, above that area.
  if (!MF.getTarget().getTargetTriple().isOSWindows())
    ScalableSaves = 0;
  if (Offset >= Top)
    return {flat::FrameBase::Entry, 0,
            Offset + (ScalableSaves & -16) * ModelledVectorScale};
  return Body.plus(Offset + int64_t(Objects.getStackSize()));
}

Known Frame::valueOf(const MachineOperand &MO,
                     const KnownValues &Before) const {
  return MO.isReg() && (MO.getReg() == WZR || MO.getReg() == XZR)
             ? Known::constant(0)
             : Before.of(MO);
}

/// Of a logical instruction on two registers, the second of them shifted left.
static std::optional<uint64_t> combine(StringRef Name, uint64_t A, uint64_t B) {
  if (Name.starts_with("ORR"))
    return A | B;
  if (Name.starts_with("EOR"))
    return A ^ B;
  if (Name.starts_with("EON"))
    return A ^ ~B;
  return std::nullopt;
}

std::optional<Known> Frame::resultOf(const MachineInstr &MI, const Opcode &Info,
                                     const KnownValues &Before) const {
  auto Operand = [&](unsigned Index) {
    return valueOf(MI.getOperand(Index), Before);
  };
  auto Number = [](std::optional<uint64_t> Bits) {
    return Bits ? Known::constant(int64_t(*Bits)) : Known();
  };
  if (std::optional<uint64_t> Moved = movedImmediate(MI, Info.Does))
    return Number(Moved);
  switch (Info.Does) {
  case Semantics::AddImmediate:
  case Semantics::SubtractImmediate:
  case Semantics::AddVectors:
    return Operand(1).plus(addedImmediate(MI, Info));
  case Semantics::AndImmediate:
    return Operand(1).masked(int64_t(logicalImmediate(*Operand(2).number())));
  case Semantics::OrImmediate:
  case Semantics::ExclusiveOrImmediate:
    if (!Operand(1).number())
      return Known();
    return Number(combine(Info.Name, *Operand(1).number(),
                          logicalImmediate(*Operand(2).number())));
  case Semantics::InsertedImmediate: {
    if (!Operand(1).number() || !Operand(2).number())
      return Known();
    unsigned Shift = *Operand(3).number() & 63;
    return Number((*Operand(1).number() & ~(0xffffULL << Shift)) |
                  uint64_t(*Operand(2).number()) << Shift);
  }
  default:
    break;
  }
  bool IsShifted = Info.Name.ends_with("Xrs") && MI.getOperand(3).getImm() < 64;
  if (!IsShifted && !(Info.LacksShift && Info.Name.ends_with("Xrr")) &&
      !Info.Name.ends_with("Xrx64"))
    return std::nullopt;
  unsigned Shift =
      Info.LacksShift ? 0 : MI.getOperand(3).getImm() & (IsShifted ? 63 : 7);
  if (Info.Does == Semantics::Or && Operand(1).number() == 0 && !Shift)
    return Operand(2);
  if (!Operand(2).number())
    return std::nullopt;
  uint64_t Second = uint64_t(*Operand(2).number()) << Shift;
  if (Info.Name.starts_with("ADDX") || Info.Name.starts_with("SUBX"))
    return Operand(1).plus(int64_t(Info.Name[0] == 'A' ? Second : -Second));
  return Operand(1).number()
             ? Number(combine(Info.Name, *Operand(1).number(), Second))
             : Known();
}

void Frame::followAccess(const MachineInstr &MI, const Opcode &Info,
                         const KnownValues &Before, KnownValues &After) const {
  const Addressing &Memory = Info.Memory;
  Known Base = Before.of(MI.getOperand(Memory.base()));
  Known Moved = Base.plus(offsetOf(MI, Memory));
  Known At = Memory.Mode == Addressing::PostIndexed ? Base : Moved;
  for (unsigned Index : seq(Memory.NumRegisters)) {
    const MachineOperand &Data = MI.getOperand(Memory.writesBack() + Index);
    Known Own = At.plus(Index * Memory.Bytes);
    bool IsPointer = Memory.Bytes == 8 && isSpill(MI) && !Data.getSubReg();
    if (Own.isAddress() && isOfFrame(MI) && Data.getReg() == LinkRegister)
      Info.Does == Semantics::Store ? After.ReturnAddress.save()
                                    : After.ReturnAddress.reload();
    if (Info.Does == Semantics::Store)
      After.store(Own, Memory.Bytes ? Memory.Bytes : LongestSpill,
                  IsPointer ? Before.of(Data) : Known());
    else if (IsPointer)
      After.set(Data.getReg(), Before.storedAt(Own));
  }
  if (Memory.writesBack())
    After.set(MI.getOperand(0).getReg(), Moved);
}

/// The program's own use of these instructions is on other pointers.
static void followSignature(const MachineInstr &MI, const Opcode &Info,
                            Known Top, Signature &Address) {
  StringRef Name = Info.Name;
  if (Info.Does != Semantics::Mark && !isOfFrame(MI) && !MI.isReturn())
    return;
  bool Signs = Name.starts_with("PACI") || Name == "PAUTH_PROLOGUE";
  if (!Signs && !Name.starts_with("AUTI") && !Name.starts_with("RETA") &&
      Name != "PAUTH_EPILOGUE")
    return;
  Signature::Context With = {Name.starts_with("PAUTH") ? '\0' : Name[4],
                             Top.Point.Offset};
  Signs ? Address.sign(With) : Address.check(With);
}

bool Frame::follow(const MachineInstr &MI, const KnownValues &Before,
                   KnownValues &After) const {
  const MachineFunction &MF = *MI.getMF();
  const Opcode &Info = Table.get(MI);
  if (Info.Does == Semantics::Load || Info.Does == Semantics::Store) {
    followAccess(MI, Info, Before, After);
    return true;
  }
  followSignature(MI, Info, Before.of(StackPointer), After.ReturnAddress);
  // Only on Windows does a prologue call something that leaves the frame alone.
  if (MI.isCall() && isOfFrame(MI) && !MI.isReturn())
    return MF.getTarget().getTargetTriple().isOSWindows();
  if (!MI.getNumExplicitDefs() || !MI.getOperand(0).getReg() ||
      MI.getOperand(0).getSubReg())
    return !Info.Name.starts_with("HOM_") && !Info.Name.starts_with("PROBED_");

  Register To = MI.getOperand(0).getReg();
  std::optional<Known> Made = resultOf(MI, Info, Before);
  if (!Made || (Made->Kind == Known::Nothing && To != StackPointer))
    return !MI.definesRegister(StackPointer, nullptr);
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  if (TRI.getRegSizeInBits(To, MF.getRegInfo()) == 32)
    Made =
        Made->number() ? Known::constant(uint32_t(*Made->number())) : Known();
  After.set(To, *Made);
  return true;
}

} // namespace rafuzz::aarch64
