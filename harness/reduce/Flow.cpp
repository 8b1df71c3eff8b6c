#include "harness/reduce/Flow.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz {

void Liveness::stepBack(const MachineInstr &MI, BitVector &Live) {
  if (MI.isDebugInstr())
    return;
  for (const MachineOperand &MO : MI.operands())
    if (isVirtual(MO) && MO.isDef())
      Live.reset(MO.getReg().virtRegIndex());
  for (const MachineOperand &MO : MI.operands())
    if (isVirtual(MO) && MO.readsReg() && !MI.isPHI())
      Live.set(MO.getReg().virtRegIndex());
}

Liveness::Liveness(const MachineFunction &MF)
    : Out(MF.getNumBlockIDs(), BitVector(MF.getRegInfo().getNumVirtRegs())) {
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &PHI : Block.phis())
      for (unsigned Index = 1; Index < PHI.getNumOperands(); Index += 2)
        if (PHI.getOperand(Index).readsReg())
          Out[PHI.getOperand(Index + 1).getMBB()->getNumber()].set(
              PHI.getOperand(Index).getReg().virtRegIndex());

  auto Order = to_vector(post_order(&MF));
  for (bool Changed = true; std::exchange(Changed, false);)
    for (const MachineBasicBlock *Block : Order) {
      BitVector Live = atEnd(*Block);
      for (const MachineInstr &MI : reverse(Block->instrs()))
        stepBack(MI, Live);
      for (const MachineBasicBlock *From : Block->predecessors()) {
        Changed |= Live.test(atEnd(*From));
        Out[From->getNumber()] |= Live;
      }
    }
}

namespace {

/// Stands for the bytes of a register that no sub-register covers.
constexpr LaneBitmask Uncovered = LaneBitmask::getLane(63);

struct Lanes {
  /// On some path.
  LaneBitmask Written = LaneBitmask::getNone();
  LaneBitmask Undefined = LaneBitmask::getAll();
  bool IsAlwaysWritten = false;

  bool operator==(const Lanes &) const = default;
  Lanes joined(const Lanes &Other) const {
    return {Written | Other.Written, Undefined | Other.Undefined,
            IsAlwaysWritten && Other.IsAlwaysWritten};
  }
};

using State = DenseMap<Register, Lanes>;

class LaneFlow {
public:
  explicit LaneFlow(const MachineFunction &MF)
      : MRI(MF.getRegInfo()), TRI(*MRI.getTargetRegisterInfo()), Live(MF),
        Out(MF.getNumBlockIDs()) {}

  /// Returns whether the state at the end of \p Block changed.
  bool visit(const MachineBasicBlock &Block, Definedness *Report) {
    State Now = atStart(Block);
    for (const MachineInstr &MI : Block.instrs()) {
      if (Report && !MI.isDebugInstr())
        inspect(MI, Now, *Report);
      step(MI, Now);
    }
    State Kept;
    for (unsigned Index : Live.atEnd(Block).set_bits()) {
      Register Reg = Register::index2VirtReg(Index);
      Kept[Reg] = Now.lookup(Reg);
    }
    std::optional<State> &Old = Out[Block.getNumber()];
    bool Changed = !Old || *Old != Kept;
    Old = std::move(Kept);
    return Changed;
  }

private:
  State atStart(const MachineBasicBlock &Block) const {
    State Now;
    if (Block.isEntryBlock())
      return Now;
    for (const MachineBasicBlock *From : Block.predecessors())
      if (const std::optional<State> &End = Out[From->getNumber()])
        for (const auto &[Reg, Each] : *End)
          if (auto [Entry, IsNew] = Now.try_emplace(Reg, Each); !IsNew)
            Entry->second = Entry->second.joined(Each);
    return Now;
  }

  LaneBitmask lanesOf(const MachineOperand &MO) const {
    if (MO.getSubReg())
      return TRI.getSubRegIndexLaneMask(MO.getSubReg());
    const TargetRegisterClass *Class = MRI.getRegClassOrNull(MO.getReg());
    if (!Class)
      return LaneBitmask::getLane(0);
    return Class->CoveredBySubRegs ? Class->LaneMask
                                   : Class->LaneMask | Uncovered;
  }

  /// The state in which \p MO is read. Null on an edge not yet visited.
  const State *stateFor(const MachineOperand &MO, const State &Now) const {
    const MachineInstr &MI = *MO.getParent();
    if (!MI.isPHI())
      return &Now;
    const auto &End =
        Out[MI.getOperand(MO.getOperandNo() + 1).getMBB()->getNumber()];
    return End ? &*End : nullptr;
  }

  LaneBitmask undefinedIn(const MachineOperand &MO, const State &Now) const {
    if (!isVirtual(MO))
      return MO.isUndef() ? LaneBitmask::getAll() : LaneBitmask::getNone();
    if (MO.isUndef())
      return lanesOf(MO);
    const State *From = stateFor(MO, Now);
    return From ? From->lookup(MO.getReg()).Undefined & lanesOf(MO)
                : LaneBitmask::getNone();
  }

  /// The lanes that are undefined once \p MO is copied to sub-register \p
  /// Index.
  LaneBitmask moved(const MachineOperand &MO, unsigned Index,
                    const State &Now) const {
    LaneBitmask Mask = undefinedIn(MO, Now);
    if (Mask.none())
      return Mask;
    if (!isVirtual(MO) || Mask == lanesOf(MO) || (Index && Mask == Uncovered))
      return TRI.getSubRegIndexLaneMask(Index) |
             (Index ? LaneBitmask::getNone() : LaneBitmask::getAll());
    return TRI.composeSubRegIndexLaneMask(
        Index, TRI.reverseComposeSubRegIndexLaneMask(MO.getSubReg(), Mask));
  }

  LaneBitmask undefinedResult(const MachineInstr &MI, const State &Now) const {
    if (MI.isImplicitDef() || MI.isKill())
      return LaneBitmask::getAll();
    if (MI.isCopy())
      return moved(MI.getOperand(1), MI.getOperand(0).getSubReg(), Now);
    if (MI.isPHI()) {
      LaneBitmask Mask;
      for (const MachineOperand &MO : MI.all_uses())
        Mask |= moved(MO, 0, Now);
      return Mask;
    }
    if (!MI.isInsertSubreg() && !MI.isRegSequence())
      return LaneBitmask::getNone();
    LaneBitmask Mask = MI.isRegSequence() ? LaneBitmask::getAll()
                                          : moved(MI.getOperand(1), 0, Now);
    for (unsigned At = MI.isRegSequence() ? 1 : 2;
         At + 1 < MI.getNumExplicitOperands(); At += 2) {
      unsigned Index = MI.getOperand(At + 1).getImm();
      Mask = (Mask & ~TRI.getSubRegIndexLaneMask(Index)) |
             moved(MI.getOperand(At), Index, Now);
    }
    return Mask;
  }

  void step(const MachineInstr &MI, State &Now) const {
    LaneBitmask Result = undefinedResult(MI, Now);
    for (const MachineOperand &MO : MI.all_defs())
      if (isVirtual(MO) && !MO.readsReg())
        Now.erase(MO.getReg());
    for (const MachineOperand &MO : MI.all_defs()) {
      if (!isVirtual(MO))
        continue;
      Lanes &Each = Now[MO.getReg()];
      LaneBitmask Mask = lanesOf(MO);
      Each = {Each.Written | Mask, (Each.Undefined & ~Mask) | (Result & Mask),
              true};
    }
  }

  void inspect(const MachineInstr &MI, const State &Now,
               Definedness &Report) const {
    bool PassesOn = (MI.isCopy() && isVirtual(MI.getOperand(0))) ||
                    MI.isPHI() || MI.isInsertSubreg() || MI.isRegSequence();
    for (const MachineOperand &MO : MI.operands()) {
      if (!MO.isReg())
        continue;
      if (MO.isUse() && !PassesOn)
        if (unsigned Count = undefinedIn(MO, Now).getNumLanes())
          Report.UndefinedLanes[&MI] += Count;
      const State *From =
          isVirtual(MO) && MO.readsReg() ? stateFor(MO, Now) : nullptr;
      if (!From)
        continue;
      Lanes Each = From->lookup(MO.getReg());
      if (!Each.IsAlwaysWritten ||
          (MO.isUse() && (Each.Written & lanesOf(MO)).none()))
        Report.Unwritten.push_back(&MO);
    }
  }

  const MachineRegisterInfo &MRI;
  const TargetRegisterInfo &TRI;
  Liveness Live;
  std::vector<std::optional<State>> Out;
};

} // namespace

Definedness::Definedness(const MachineFunction &MF) {
  LaneFlow Flow(MF);
  ReversePostOrderTraversal<const MachineFunction *> Order(&MF);
  for (bool Changed = true; std::exchange(Changed, false);)
    for (const MachineBasicBlock *Block : Order)
      Changed |= Flow.visit(*Block, nullptr);
  for (const MachineBasicBlock *Block : Order)
    Flow.visit(*Block, this);
}

} // namespace rafuzz
