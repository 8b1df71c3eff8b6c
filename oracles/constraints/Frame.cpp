// Frame lowering, as far as allocation goes: spill slots do not overlap, and
// every return finds the callee-saved registers as the caller left them.

#include "oracles/Oracles.h"

#include "oracles/lift/Operands.h"
#include "oracles/lift/TargetRules.h"
#include "oracles/lift/Text.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace rafuzz {
namespace {

Judgement judgeSlots(const MachineFrameInfo &Frame) {
  // Fixed objects that are no spill slots are views of the caller's memory.
  SmallVector<int> Objects;
  for (int Index = Frame.getObjectIndexBegin();
       Index < Frame.getObjectIndexEnd(); ++Index)
    if (!Frame.isDeadObjectIndex(Index) && Frame.getObjectSize(Index) > 0 &&
        Frame.getStackID(Index) != TargetStackID::NoAlloc &&
        (Index >= 0 || Frame.isSpillSlotObjectIndex(Index)))
      Objects.push_back(Index);
  auto Key = [&](int Index) {
    return std::pair(Frame.getStackID(Index), Frame.getObjectOffset(Index));
  };
  sort(Objects, [&](int A, int B) { return Key(A) < Key(B); });

  auto Name = [&](int Index) {
    return Index < 0 ? formatv("%fixed-stack.{0}",
                               Index - Frame.getObjectIndexBegin())
                           .str()
                     : formatv("%stack.{0}", Index).str();
  };
  for (auto [Position, A] : enumerate(Objects))
    for (int B : drop_begin(Objects, Position + 1)) {
      if (Key(B) >= std::pair(Frame.getStackID(A), Frame.getObjectOffset(A) +
                                                       Frame.getObjectSize(A)))
        break;
      if (Frame.isSpillSlotObjectIndex(A) || Frame.isSpillSlotObjectIndex(B))
        return {
            Verdict::Wrong,
            "a spill slot overlaps another object",
            {{"", "", "",
              formatv("{0} has {1} bytes at offset {2}, and {3} begins at {4}",
                      Name(A), Frame.getObjectSize(A), Frame.getObjectOffset(A),
                      Name(B), Frame.getObjectOffset(B))}}};
    }
  return Judgement::correct();
}

/// To simplify a frame, a target may list the registers of a convention that
/// keeps more than the function's own does. Scalable types in the signature
/// choose such a convention for the callers too.
bool callersRelyOn(const MachineFunction &MF, MCRegister Reg) {
  const llvm::Function &F = MF.getFunction();
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  if (any_of(F.getFunctionType()->subtypes(),
             [](Type *Each) { return Each->isScalableTy(); }))
    return true;
  const uint32_t *Mask = TRI.getCallPreservedMask(MF, F.getCallingConv());
  return !Mask || !MachineOperand::clobbersPhysReg(Mask, Reg);
}

/// A forward dataflow of where the caller's value of each register is.
class SavedRegisters {
public:
  explicit SavedRegisters(const MachineFunction &MF);
  Judgement run();

private:
  /// A frame index, or a depth among pushed registers.
  using Home = std::pair<bool, int>;
  struct Register {
    /// Null while the register has the caller's value.
    const MachineInstr *OverwrittenBy = nullptr;
    SmallVector<Home, 1> SavedAt;
    bool operator==(const Register &) const = default;
  };
  struct State {
    SmallVector<Register, 16> Registers;
    int Pushed = 0;
    int Padding = 0;
    bool operator==(const State &) const = default;
  };

  SmallVector<int, 2> saveSlotsOf(const MachineInstr &MI) const;
  void saveOrRestore(const MachineInstr &MI, bool Saves, State &Now) const;
  bool isOnTop(MCRegister Popped, const State &Now) const;
  void overwrite(const MachineInstr &MI, const MachineOperand &MO,
                 State &Now) const;
  bool isOfFrameRecord(const MachineOperand &Def) const;
  void apply(const MachineInstr &MI, State &Now) const;
  static bool merge(std::optional<State> &Into, const State &From);
  Judgement judgeReturn(const MachineInstr &MI, const State &Now) const;

  const MachineFunction &MF;
  const TargetRegisterInfo &TRI;
  SmallVector<MCRegister, 32> Tracked;
  SmallVector<int, 16> SaveSlots;
};

SavedRegisters::SavedRegisters(const MachineFunction &MF)
    : MF(MF), TRI(*MF.getSubtarget().getRegisterInfo()) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  const std::vector<CalleeSavedInfo> &Saved =
      MF.getFrameInfo().getCalleeSavedInfo();
  for (const CalleeSavedInfo &Each : Saved)
    if (!Each.isSpilledToReg())
      SaveSlots.push_back(Each.getFrameIdx());
  // Writing a reserved register is the program's own business.
  for (const MCPhysReg *Reg = MRI.getCalleeSavedRegs(); Reg && *Reg; ++Reg)
    if ((!MRI.isReserved(*Reg) && callersRelyOn(MF, *Reg)) ||
        any_of(Saved, [&](const auto &Each) { return Each.getReg() == *Reg; }))
      Tracked.emplace_back(*Reg);
}

SmallVector<int, 2> SavedRegisters::saveSlotsOf(const MachineInstr &MI) const {
  SmallVector<int, 2> Slots;
  for (const MachineMemOperand *Access : MI.memoperands())
    if (const auto *Slot = dyn_cast_or_null<FixedStackPseudoSourceValue>(
            Access->getPseudoValue()))
      if (is_contained(SaveSlots, Slot->getFrameIndex()))
        Slots.push_back(Slot->getFrameIndex());
  return Slots;
}

bool SavedRegisters::isOnTop(MCRegister Popped, const State &Now) const {
  for (auto [Reg, Known] : zip(Tracked, Now.Registers))
    if (Reg == Popped &&
        is_contained(Known.SavedAt, Home(false, Now.Pushed - 1)))
      return true;
  return false;
}

void SavedRegisters::overwrite(const MachineInstr &MI, const MachineOperand &MO,
                               State &Now) const {
  for (auto [Reg, Known] : zip(Tracked, Now.Registers))
    if (!Known.OverwrittenBy && (MO.isReg() ? TRI.regsOverlap(Reg, MO.getReg())
                                            : MO.clobbersPhysReg(Reg)))
      Known.OverwrittenBy = &MI;
}

void SavedRegisters::saveOrRestore(const MachineInstr &MI, bool Saves,
                                   State &Now) const {
  SmallVector<int, 2> Slots = saveSlotsOf(MI);
  size_t Position = 0;
  for (const MachineOperand &MO : ownOperands(MI)) {
    if (!MO.isReg() || !MO.getReg() || MO.isDef() == Saves)
      continue;
    // Pushing an undefined register only makes room, and a pop may free it.
    if (Saves && MO.isUndef()) {
      ++Now.Padding;
      continue;
    }
    if (!Saves && Slots.empty() && Now.Padding && !isOnTop(MO.getReg(), Now)) {
      --Now.Padding;
      overwrite(MI, MO, Now);
      continue;
    }
    auto IsInside = [&](MCRegister Reg) {
      return TRI.isSubRegisterEq(MO.getReg(), Reg);
    };
    if (none_of(Tracked, IsInside))
      continue;
    Home At = Slots.size() > 1 && Position < Slots.size()
                  ? Home(true, Slots[Position++])
              : !Slots.empty()
                  ? Home(true, Slots.front())
                  : Home(false, Saves ? Now.Pushed++ : --Now.Pushed);
    for (auto [Reg, Known] : zip(Tracked, Now.Registers)) {
      if (IsInside(Reg) && !Saves)
        Known.OverwrittenBy = is_contained(Known.SavedAt, At) ? nullptr : &MI;
      if (Saves)
        erase(Known.SavedAt, At);
      if (Saves && IsInside(Reg) && !Known.OverwrittenBy)
        Known.SavedAt.push_back(At);
    }
  }
}

/// A prologue may sign the return address or tag the frame pointer, which the
/// epilogue undoes without a restore.
bool SavedRegisters::isOfFrameRecord(const MachineOperand &Def) const {
  llvm::Register Reg = Def.getReg();
  return Reg.isVirtual() || Reg.asMCReg() == TRI.getRARegister() ||
         Reg == TRI.getFrameRegister(MF) || MF.getRegInfo().isReserved(Reg);
}

void SavedRegisters::apply(const MachineInstr &MI, State &Now) const {
  bool SetsUp = MI.getFlag(MachineInstr::FrameSetup),
       TearsDown = MI.getFlag(MachineInstr::FrameDestroy);
  bool PushesOrPops =
      (SetsUp || TearsDown) && !MI.getDesc().implicit_defs().empty();
  if (MI.mayLoadOrStore() && !MI.isCall() &&
      (PushesOrPops || !saveSlotsOf(MI).empty()))
    return saveOrRestore(MI, MI.mayStore(), Now);
  if (MI.isKill() || MI.isImplicitDef())
    return;
  for (const MachineOperand &MO : MI.operands()) {
    bool Writes = MO.isReg() && MO.isDef() && MO.getReg();
    if (!MO.isRegMask() && (!Writes || (MO.isImplicit() && !MI.isInlineAsm() &&
                                        isLivenessAnnotation(MO))))
      continue;
    if (!(SetsUp || TearsDown) || (Writes && !isOfFrameRecord(MO)))
      overwrite(MI, MO, Now);
  }
}

bool SavedRegisters::merge(std::optional<State> &Into, const State &From) {
  if (!Into) {
    Into = From;
    return true;
  }
  State Before = *Into;
  for (auto [Known, Other] : zip(Into->Registers, From.Registers)) {
    if (!Known.OverwrittenBy)
      Known.OverwrittenBy = Other.OverwrittenBy;
    erase_if(Known.SavedAt,
             [&](Home At) { return !is_contained(Other.SavedAt, At); });
  }
  return *Into != Before;
}

Judgement SavedRegisters::judgeReturn(const MachineInstr &MI,
                                      const State &Now) const {
  for (auto [Reg, Known] : zip(Tracked, Now.Registers)) {
    // A register that the return names carries a result or an argument.
    if (!Known.OverwrittenBy || MI.readsRegister(Reg, &TRI))
      continue;
    Judgement Found =
        wrongAt(MI, "a callee-saved register is not restored",
                registerText(MF, Reg) + " should hold the caller's value");
    Found.Remarks.push_back(InstructionPrinter(MF).remarkAt(
        *Known.OverwrittenBy, "overwritten here"));
    return Found;
  }
  return Judgement::correct();
}

Judgement SavedRegisters::run() {
  std::vector<std::optional<State>> AtEntry(MF.getNumBlockIDs());
  AtEntry[MF.front().getNumber()].emplace().Registers.resize(Tracked.size());
  ReversePostOrderTraversal<const MachineFunction *> Order(&MF);
  for (bool Changed = true; std::exchange(Changed, false);)
    for (const MachineBasicBlock *MBB : Order) {
      if (!AtEntry[MBB->getNumber()])
        continue;
      State Now = *AtEntry[MBB->getNumber()];
      for (const MachineInstr &MI : MBB->instrs()) {
        if (MI.getDesc().isReturn()) {
          if (Judgement Found = judgeReturn(MI, Now); !Found.isCorrect())
            return Found;
        } else if (!isMarker(MI)) {
          apply(MI, Now);
        }
      }
      // A funclet is called by the runtime, and has a frame of its own.
      for (const MachineBasicBlock *Successor : MBB->successors())
        if (!Successor->isEHFuncletEntry())
          Changed |= merge(AtEntry[Successor->getNumber()], Now) &&
                     Successor->pred_size() > 1;
    }
  return Judgement::correct();
}

} // namespace

Judgement judgeFrame(const MachineFunction &MF) {
  const llvm::Function &F = MF.getFunction();
  Judgement Found = judgeSlots(MF.getFrameInfo());
  // With interprocedural allocation, the callers adapt to what is overwritten,
  // provided that they are all known.
  bool CallersAdapt = MF.getTarget().Options.EnableIPRA && F.hasLocalLinkage();
  if (Found.isCorrect() && !MF.empty() && !F.hasFnAttribute(Attribute::Naked) &&
      !CallersAdapt)
    Found = SavedRegisters(MF).run();
  return TargetRules::of(MF).qualify(Found);
}

} // namespace rafuzz
