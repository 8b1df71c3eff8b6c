#include "oracles/interference/AccessGraph.h"

#include "oracles/interference/Liveness.h"
#include "oracles/lift/Operands.h"
#include "oracles/lift/TargetRules.h"
#include "oracles/lift/Text.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/StackMaps.h"

using namespace llvm;

namespace rafuzz::interference {
namespace {

uint64_t maskOf(const RegisterMember &Member) {
  return maskTrailingOnes<uint64_t>(std::min<unsigned>(Member.Size, 64))
         << Member.Offset;
}

class ProgramBuilder {
public:
  ProgramBuilder(const MachineFunction &MF, Spilling Mode, Detail Level,
                 LaneEnds Ends, AccessGraph &Out)
      : MF(MF), MRI(MF.getRegInfo()), TRI(*MRI.getTargetRegisterInfo()),
        Layout(TargetRules::of(MF).layout()), Mode(Mode), Ends(Ends), Out(Out),
        OfVirtual(MRI.getNumVirtRegs(), None),
        OfContainer(TRI.getNumRegs(), None) {
    if (Level == Detail::Explained)
      Printer.emplace(MF);
  }

  void run() {
    Out.Blocks.resize(MF.getNumBlockIDs());
    size_t Expected = MF.getInstructionCount();
    Out.Instructions.reserve(Expected + MF.size());
    Out.Accesses.reserve(Expected * 4);
    Out.Variables.reserve(Expected);
    Out.Units.reserve(Expected);
    for (const MachineBasicBlock &MBB : MF)
      addBlock(MBB);
  }

private:
  uint32_t addVariable(Variable New, size_t Members) {
    for (uint32_t Member = 0; Member < Members; ++Member)
      Out.Units.push_back({uint32_t(Out.Variables.size()), Member});
    Out.Variables.push_back(New);
    return Out.Units.size() - Members;
  }

  /// The lanes of a register, one entry for each member.
  SmallVector<LiveBytes, 4> lanesOf(Register Reg, unsigned SubReg) {
    SmallVector<LiveBytes, 4> Found;
    if (Reg.isPhysical()) {
      if (MRI.isReserved(Reg))
        return Found;
      for (const RegisterMember &Member : Layout.physical(Reg.asMCReg())) {
        uint32_t &Id = OfContainer[Member.Index];
        if (Id == None)
          Id = addVariable({Variable::Fixed, Member.Index}, 1);
        Found.push_back({Id, maskOf(Member)});
      }
      return Found;
    }
    const TargetRegisterClass &Class = *MRI.getRegClass(Reg);
    uint32_t &First = OfVirtual[Reg.virtRegIndex()];
    if (First == None)
      First = addVariable({Variable::Virtual, Reg.id(), &Class},
                          Layout.virtualOf(TRI, Class, 0).size());
    for (const RegisterMember &Member : Layout.virtualOf(TRI, Class, SubReg))
      Found.push_back({First + Member.Index, maskOf(Member)});
    return Found;
  }

  /// On AMDGCN one member has two lanes.
  bool isWrittenInHalves(Register Reg) const {
    return Reg.isVirtual() && MRI.shouldTrackSubRegLiveness(Reg) &&
           any_of(MRI.def_operands(Reg), [](const MachineOperand &Def) {
             return Def.getSubReg() && Def.isUndef();
           });
  }

  bool mayHaveLostEnd(Register Reg, unsigned SubReg) const {
    return (SubReg ? Ends != LaneEnds::Shown
                   : Ends == LaneEnds::OfHalvesMayBeErased) &&
           Reg.isVirtual() && MRI.shouldTrackSubRegLiveness(Reg);
  }

  void add(Access::KindType Kind, Register Reg, unsigned SubReg = 0) {
    SmallVector<LiveBytes, 4> Members = lanesOf(Reg, SubReg);
    for (LiveBytes Each : Members) {
      Out.Accesses.push_back({Kind, Each.Unit, Each.Bytes});
      Out.Accesses.back().MayBeUnneeded =
          Kind == Access::Read &&
          (Members.size() > 1 || isWrittenInHalves(Reg) ||
           mayHaveLostEnd(Reg, SubReg)) &&
          MRI.subRegLivenessEnabled();
    }
  }

  void finish(const MachineInstr *MI, uint32_t Mask = None) {
    Out.Instructions.push_back(
        {{Begin, uint32_t(Out.Accesses.size() - Begin)}, Mask});
    Begin = Out.Accesses.size();
    if (Printer)
      Out.Text.push_back(MI ? Printer->remarkAt(*MI) : Remark());
  }

  void addDefinition(const MachineInstr &MI, const MachineOperand &MO) {
    if (MO.isUndef() && MO.getSubReg())
      add(Access::Forget, MO.getReg());
    if (MI.isImplicitDef())
      return add(Access::Forget, MO.getReg(), MO.getSubReg());
    size_t First = Out.Accesses.size();
    add(MO.isEarlyClobber() ? Access::EarlyWrite : Access::Write, MO.getReg(),
        MO.getSubReg());

    bool IsCopy = (MI.isCopy() || MI.isKill()) && MO.getOperandNo() == 0 &&
                  MI.getNumOperands() > 1;
    if (!IsCopy && !MO.isTied())
      return;
    const MachineOperand &From =
        MI.getOperand(IsCopy ? 1 : MI.findTiedOperandIdx(MO.getOperandNo()));
    if (!From.getReg() || isLeftInMemory(From))
      return;
    for (auto [To, Source] : zip(drop_begin(Out.Accesses, First),
                                 lanesOf(From.getReg(), From.getSubReg())))
      (IsCopy ? To.Copies : To.Tied) = Source.Unit;
  }

  void addSlotAccess(const MachineInstr &MI, int Index) {
    auto [Entry, IsNew] = OfSlot.try_emplace(Index);
    if (IsNew)
      Entry->second = addVariable({Variable::Slot, uint32_t(Index)}, 1);
    for (const MachineMemOperand *Memory : MI.memoperands()) {
      const auto *Slot = dyn_cast_or_null<FixedStackPseudoSourceValue>(
          Memory->getPseudoValue());
      if (!Slot || Slot->getFrameIndex() != Index)
        continue;
      // A slot has one bit for each member of the tuple that it holds.
      size_t Members = tupleSize(MI);
      for (size_t Member = 0; Member < Members; ++Member) {
        uint64_t Bits = Members > 1 ? 1ULL << Member : ~0ULL;
        if (Memory->isLoad())
          Out.Accesses.push_back({Access::Read, Entry->second, Bits});
        if (Memory->isStore())
          Out.Accesses.push_back({Access::Write, Entry->second, Bits});
      }
    }
  }

  size_t tupleSize(const MachineInstr &MI) {
    const MachineOperand &First = MI.getOperand(0);
    return First.isReg() && First.getReg().isVirtual()
               ? lanesOf(First.getReg(), First.getSubReg()).size()
               : 1;
  }

  /// Links the members that a copy, or a spill or reload of a tuple, moves.
  void linkMembers() {
    SmallVector<uint32_t> Reads, Writes;
    for (uint32_t Id = Begin; Id < Out.Accesses.size(); ++Id)
      if (Out.Accesses[Id].Kind == Access::Read)
        Reads.push_back(Id);
      else if (Out.Accesses[Id].Kind == Access::Write)
        Writes.push_back(Id);
    if (Reads.size() == Writes.size())
      for (auto [Read, Write] : zip(Reads, Writes))
        Out.Accesses[Read].Feeds = Write;
  }

  /// A copy becomes a spill or a reload, and a stack map names the slot.
  bool isLeftInMemory(const MachineOperand &MO) const {
    const MachineInstr &MI = *MO.getParent();
    if (Mode != Spilling::Everywhere || !MO.getReg().isVirtual())
      return false;
    if (MI.getOpcode() == TargetOpcode::PATCHPOINT)
      return MO.getOperandNo() >= PatchPointOpers(&MI).getVarIdx();
    return MI.isTransient() ||
           is_contained({TargetOpcode::STATEPOINT, TargetOpcode::STACKMAP},
                        MI.getOpcode());
  }

  void addReloads(const MachineInstr &MI) {
    for (const MachineOperand &MO : MI.operands())
      if (MO.isReg() && MO.getReg().isVirtual())
        OfVirtual[MO.getReg().virtRegIndex()] = None;
    for (const MachineOperand &MO : MI.operands())
      if (MO.isReg() && MO.getReg().isVirtual() && MO.readsReg() &&
          !isLeftInMemory(MO))
        add(Access::Write, MO.getReg());
    finish(&MI);
  }

  void addInstruction(const MachineInstr &MI) {
    if (Mode == Spilling::Everywhere)
      addReloads(MI);
    uint32_t Mask = None;
    bool Moves = MI.isCopy();
    Out.MaySpillUndefined |= MI.isImplicitDef() || MI.isKill();
    for (const MachineOperand &MO : MI.operands()) {
      if (MO.isRegMask()) {
        Mask = find(Out.Masks, MO.getRegMask()) - Out.Masks.begin();
        if (Mask == Out.Masks.size())
          Out.Masks.push_back(MO.getRegMask());
      } else if (MO.isFI() && MO.getIndex() >= 0 &&
                 MF.getFrameInfo().isSpillSlotObjectIndex(MO.getIndex())) {
        addSlotAccess(MI, MO.getIndex());
        Moves = tupleSize(MI) > 1;
      } else if (MO.isReg() && MO.getReg() && !isLeftInMemory(MO)) {
        if (MO.isDef())
          addDefinition(MI, MO);
        else
          add(MO.isUndef() ? Access::UndefRead : Access::Read, MO.getReg(),
              MO.getSubReg());
      }
    }
    // Bundled copies happen at once, and the rewriter finds them an order.
    if (MI.isCopy() && MI.isBundledWithSucc() && MI.getNextNode()->isCopy() &&
        Mode == Spilling::AsWritten)
      return;
    if (Moves)
      linkMembers();
    finish(&MI, Mask);
  }

  void addBlock(const MachineBasicBlock &MBB) {
    Block &B = Out.Blocks[MBB.getNumber()];
    B.Instructions.Begin = Out.Instructions.size();
    // Only here do registers arrive from outside the function's own code.
    if ((MBB.isEntryBlock() || MBB.isEHPad()) && MRI.tracksLiveness()) {
      for (const auto &LiveIn : MBB.liveins())
        add(Access::Write, LiveIn.PhysReg);
      finish(MBB.empty() ? nullptr : &MBB.front());
    }
    for (const MachineInstr &MI : MBB.instrs())
      if (!isMarker(MI))
        addInstruction(MI);
    B.Instructions.Size = Out.Instructions.size() - B.Instructions.Begin;
    for (const MachineBasicBlock *Successor : MBB.successors()) {
      B.Successors.push_back(Successor->getNumber());
      Out.Blocks[Successor->getNumber()].Predecessors.push_back(
          MBB.getNumber());
    }
  }

  const MachineFunction &MF;
  const MachineRegisterInfo &MRI;
  const TargetRegisterInfo &TRI;
  const RegisterLayout &Layout;
  Spilling Mode;
  LaneEnds Ends;
  AccessGraph &Out;
  std::optional<InstructionPrinter> Printer;
  std::vector<uint32_t> OfVirtual, OfContainer;
  DenseMap<int, uint32_t> OfSlot;
  uint32_t Begin = 0;
};

} // namespace

AccessGraph buildAccessGraph(const MachineFunction &MF, Spilling Mode,
                             Detail Level, LaneEnds Ends) {
  AccessGraph Out;
  Out.MindsUndefinedOverlap = TargetRules::of(MF).mindsUndefinedOverlap();
  ProgramBuilder(MF, Mode, Level, Ends, Out).run();
  computeLiveness(Out);
  return Out;
}

solver::Placement placementOf(const RegisterLayout &Layout, MCRegister Reg) {
  solver::Placement Where{Reg.id(), {}};
  for (const RegisterMember &Member : Layout.physical(Reg))
    Where.Members.push_back({Member.Index, Member.Offset});
  return Where;
}

} // namespace rafuzz::interference
