#include "oracles/rules/riscv/Frame.h"

#include "oracles/lift/Operands.h"
#include "oracles/rules/riscv/Modes.h"
#include "oracles/rules/riscv/Numbers.h"
#include "oracles/rules/riscv/Saves.h"

using namespace llvm;

namespace rafuzz::riscv {

static constexpr unsigned MostRegistersInGroup = 8;

Frame::Frame(OpcodeTable &Table) : Table(Table) {
  StackPointer = Table.names().reg("X2");
  LinkRegister = Table.names().reg("X1");
  HasOffsetsInRegisters = SavesByCalls = true;
}

unsigned Frame::takenOn(const MachineInstr &Branch) const {
  StringRef Name = Table.get(Branch).Name;
  return Name == "BEQ" ? WhenEqual : Name == "BNE" ? WhenLess | WhenGreater : 0;
}

StringRef Frame::unusualFeature(const MachineFunction &MF) const {
  Attribute Kind = MF.getFunction().getFnAttribute("interrupt");
  return Kind.getValueAsString().contains("stack-swap") ? "a swapped stack"
                                                        : "";
}

int64_t Frame::stackBytesAtReturn(const MachineInstr &Return) const {
  std::optional<Saves> Popped = Saves::of(Return, Table);
  return Popped ? Popped->Bytes : 0;
}

MCRegister Frame::resultMadeBy(const MachineInstr &Return) const {
  return Table.get(Return).Name.ends_with("RETZ") ? Table.names().reg("X10")
                                                  : MCRegister();
}

// LLVM pads a frame for the least length, and uses the exact one if it is
// known.
unsigned Frame::vectorScale(const MachineFunction &MF) const {
  auto [Least, IsExact] = leastVectorScale(MF);
  return IsExact ? Least : std::max(Least, ModelledVectorScale);
}

// With a frame pointer and no realignment the vectors are lowest. Otherwise
// they lie between the saved registers and the other objects.
flat::FramePoint Frame::placeAmongScalable(const MachineFunction &MF, int Index,
                                           flat::FramePoint Body) const {
  const MachineFrameInfo &Objects = MF.getFrameInfo();
  int64_t Offset = Objects.getObjectOffset(Index), Scale = vectorScale(MF);
  auto Size = int64_t(Objects.getStackSize());
  if (MF.getSubtarget().getFrameLowering()->hasFP(MF) &&
      Body.Base != flat::FrameBase::Realigned)
    return {flat::FrameBase::Entry, 0,
            isScalable(Objects, Index) ? Offset * Scale - Size : Offset};
  if (!isScalable(Objects, Index))
    return Body.plus(Offset + Size);

  int64_t Lowest = 0, Reserved = 0, Saved = 0;
  Align Alignment(16);
  for (int Each :
       seq(Objects.getObjectIndexBegin(), Objects.getObjectIndexEnd()))
    if (Each < 0) {
      Reserved = std::max(Reserved, -Objects.getObjectOffset(Each));
    } else if (!Objects.isDeadObjectIndex(Each) && isScalable(Objects, Each)) {
      Lowest = std::min(Lowest, Objects.getObjectOffset(Each));
      Alignment = std::max(Alignment, Objects.getObjectAlign(Each));
    }
  // The area is a multiple of its alignment, wherever its padding is.
  int64_t Least = leastVectorScale(MF).first;
  Lowest = -int64_t(alignTo(-Lowest, divideCeil(Alignment.value(), Least)));
  // What is aligned at the shortest vectors is so at all. What is not, is
  // placed as it would be there.
  if (!isAligned(Objects.getObjectAlign(Index), (Offset - Lowest) * Least))
    Scale = Least;

  for (const CalleeSavedInfo &Each : Objects.getCalleeSavedInfo())
    if (int Slot = Each.getFrameIdx(); Slot >= 0 && !isScalable(Objects, Slot))
      Saved += Objects.getObjectSize(Slot);
  return Body.plus(int64_t(alignTo(Size - Saved - Reserved, Alignment)) +
                   (Offset - Lowest) * Scale);
}

void Frame::followAccess(const MachineInstr &MI, const Opcode &Info,
                         const KnownValues &Before, KnownValues &After) const {
  const Addressing &Memory = Info.Memory;
  Known At = Before.of(MI.getOperand(Memory.NumOperands));
  if (Memory.Bytes)
    At = At.plus(Before.of(MI.getOperand(Memory.NumOperands + 1)).number());
  for (const MachineOperand &Data :
       ownOperands(MI).take_front(Memory.NumOperands)) {
    bool IsPointer = Memory.Bytes == Table.wordBytes() && isSpill(MI) &&
                     !Data.getSubReg() && Memory.ExtendsSign;
    // No more is needed of other data than a bound on its size.
    if (Info.Does == Semantics::Store)
      After.store(At,
                  IsPointer      ? Memory.Bytes
                  : Memory.Bytes ? 2 * Memory.Bytes
                                 : MostRegistersInGroup * vectorBytes(MI),
                  IsPointer ? Before.of(Data) : Known());
    else if (IsPointer)
      After.set(Data.getReg(), Before.storedAt(At));
    At = At.plus(Memory.Bytes);
  }
}

/// Gives the length, if frame lowering asks for the most to learn the bytes of
/// a register.
Known Frame::followSetLength(const MachineInstr &MI, KnownValues &After) const {
  std::optional<VectorType> Type =
      VectorType::decode(MI.getOperand(2).getImm());
  // The length stays only if its bound does. Otherwise the type is invalid.
  bool IsValid =
      Type && Type->fits(Table.logWidestElement()) &&
      (!keepsLength(MI, Table) || After.Modes & mode::ratio(Type->logRatio()));
  After.Modes = IsValid ? Type->modes() : 0;
  return IsValid && Table.isZero(MI.getOperand(1)) && isOfFrame(MI)
             ? Known::constant(8 * vectorBytes(MI) >> Type->logRatio())
             : Known();
}

bool Frame::follow(const MachineInstr &MI, const KnownValues &Before,
                   KnownValues &After) const {
  const Opcode &Info = Table.get(MI);
  if (std::optional<Saves> All = Saves::of(MI, Table)) {
    After.set(
        StackPointer,
        Before.of(StackPointer).plus(All->Restores ? All->Bytes : -All->Bytes));
    if (All->Scratch)
      After.set(All->Scratch, {});
    After.Modes = Before.Modes;
    return true;
  }
  Known Made;
  switch (Info.Does) {
  case Semantics::Load:
  case Semantics::Store:
    followAccess(MI, Info, Before, After);
    return true;
  case Semantics::Vector:
    return true;
  case Semantics::SetLength:
    Made = followSetLength(MI, After);
    break;
  case Semantics::ReadVectorBytes:
    Made = Known::constant(vectorBytes(MI) * (MI.getNumExplicitOperands() > 1
                                                  ? MI.getOperand(1).getImm()
                                                  : 1));
    break;
  default:
    if (MI.getNumExplicitDefs())
      Made = resultOf(MI, Table, Before);
  }
  if (Info.Does != Semantics::SetLength &&
      MI.definesRegister(Table.names().reg("VTYPE"), nullptr))
    After.Modes = Info.Does == Semantics::ReadVectorBytes ? mode::Valid : 0;
  if (!MI.getNumExplicitDefs())
    return MI.isCall() || !MI.definesRegister(StackPointer, nullptr);
  if (const MachineOperand &To = MI.getOperand(0);
      To.getReg() && !To.getSubReg() && !Table.isZero(To))
    After.set(To.getReg(), Made);
  return true;
}

} // namespace rafuzz::riscv
