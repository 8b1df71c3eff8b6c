#include "harness/triage/Triggers.h"

#include "harness/reduce/Draft.h"
#include "harness/triage/Edits.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// Whether \p Reg may hold the result of a commutable instruction other than
/// \p Beside, by way of at most so many \p Copies.
bool mayBeCommuted(Register Reg, const MachineInstr &Beside,
                   unsigned Copies = 3) {
  return any_of(Beside.getMF()->getRegInfo().def_instructions(Reg),
                [&](const MachineInstr &Def) {
                  if (!Def.isFullCopy() && !Def.isPHI())
                    return &Def != &Beside && Def.isCommutable();
                  return Copies && any_of(Def.all_uses(), [&](auto &From) {
                           return From.getReg().isVirtual() &&
                                  mayBeCommuted(From.getReg(), Beside,
                                                Copies - 1);
                         });
                });
}

/// Whether the coalescer may make \p Def the write of a lane, by way of at most
/// so many \p Copies.
bool mayBecomeLane(const MachineOperand &Def, unsigned Copies = 2) {
  return Def.getReg().isVirtual() &&
         (Def.getSubReg() || writesLane(*Def.getParent()) ||
          hasReader(Def, [&](const MachineInstr &MI) {
            return writesLane(MI) ||
                   (Copies && (MI.isCopy() || MI.isPHI()) &&
                    mayBecomeLane(MI.getOperand(0), Copies - 1));
          }));
}

/// An empty asm goto at the end of the block makes the jump of each that is
/// \p Wanted instead.
bool delayJumps(MachineFunction &MF,
                function_ref<bool(MachineInstr &)> Wanted) {
  Draft D{MF, {}, {}};
  return changeEach(MF, [&](MachineInstr &MI) {
    if (MI.getOpcode() != TargetOpcode::INLINEASM_BR || !Wanted(MI))
      return false;
    MachineBasicBlock &Block = *MI.getParent();
    MachineInstrBuilder Jump = D.addStandIn(Block, Block.getFirstTerminator());
    Jump->setDesc(MI.getDesc());
    MI.setDesc(D.TII.get(TargetOpcode::INLINEASM));
    for (MachineOperand &MO : MI.operands())
      if (MO.isMBB()) {
        Jump.addImm(InlineAsm::Flag(InlineAsm::Kind::Imm, 1)).add(MO);
        MO.ChangeToImmediate(0);
      }
    return true;
  });
}

/// Whether a REG_SEQUENCE makes what \p Read takes, and leaves out a lane.
bool readsIncompleteSequence(const MachineOperand &Read) {
  const MachineRegisterInfo &MRI = Read.getParent()->getMF()->getRegInfo();
  const MachineInstr *Def =
      Read.getReg().isVirtual() ? MRI.getUniqueVRegDef(Read.getReg()) : nullptr;
  if (!Def || !Def->isRegSequence())
    return false;
  LaneBitmask Missing = MRI.getMaxLaneMaskForVReg(Read.getReg());
  for (const MachineOperand &MO : Def->explicit_uses())
    if (MO.isImm())
      Missing &=
          ~MRI.getTargetRegisterInfo()->getSubRegIndexLaneMask(MO.getImm());
  return Missing.any();
}

/// Whether \p Read takes a lane, or a copy of one.
bool mayReadLane(const MachineOperand &Read) {
  return Read.getSubReg() ||
         (Read.getReg().isVirtual() &&
          any_of(Read.getParent()->getMF()->getRegInfo().def_instructions(
                     Read.getReg()),
                 [](const MachineInstr &Def) {
                   return Def.isCopy() && Def.getOperand(1).getSubReg();
                 }));
}

/// A result may also be joined into the lane that its tied input comes from.
bool mayWriteLane(const MachineInstr &MI) {
  return any_of(MI.all_defs(), [](auto &Def) { return mayBecomeLane(Def); }) ||
         any_of(MI.all_uses(),
                [](auto &Read) { return Read.isTied() && mayReadLane(Read); });
}

/// If a lane may be written after the call that unwinds from \p Block, all that
/// follows the call gets a block of its own.
bool endBlockAtCall(MachineBasicBlock &Block) {
  MachineFunction &MF = *Block.getParent();
  auto Pads = to_vector(make_filter_range(
      Block.successors(), [](auto *Next) { return Next->isEHPad(); }));
  auto Call = find_if(reverse(Block), [](auto &MI) { return MI.isCall(); });
  if (Pads.empty() || Call == Block.rend())
    return false;
  // The call's results must leave their registers in its own block.
  auto Rest = std::find_if_not(
      std::next(Call.getReverse()), Block.end(), [&](const MachineInstr &MI) {
        return MI.isEHLabel() || MI.isDebugInstr() ||
               MF.getSubtarget().getInstrInfo()->isFrameInstr(MI) ||
               (MI.isCopy() && MI.getOperand(1).getReg().isPhysical());
      });
  // A PHI becomes a copy at the end of the block.
  if (std::none_of(Rest, Block.end(), mayWriteLane) &&
      none_of(Block.successors(), [](MachineBasicBlock *Next) {
        return !Next->isEHPad() && any_of(Next->phis(), mayWriteLane);
      }))
    return false;
  MachineBasicBlock *Tail = MF.CreateMachineBasicBlock();
  MF.insert(std::next(Block.getIterator()), Tail);
  Tail->splice(Tail->end(), &Block, Rest, Block.end());
  Tail->transferSuccessorsAndUpdatePHIs(&Block);
  Block.addSuccessor(Tail);
  for (MachineBasicBlock *Pad : Pads) {
    Tail->removeSuccessor(Pad, /*NormalizeSuccProbs=*/true);
    Pad->replacePhiUsesWith(Tail, &Block);
    Block.addSuccessor(Pad);
  }
  return true;
}

} // namespace

/// It is kept alive, which changes less than to erase it.
bool deadCopyOfLane(MachineFunction &MF) {
  return changeEach(MF, [&](MachineInstr &MI) {
    if (!writesLane(MI) || !MI.getOperand(0).getReg().isVirtual())
      return false;
    readAfter(MI, MI.getOperand(0), MI.getOperand(0).getSubReg());
    return true;
  });
}

bool deadSequence(MachineFunction &MF) {
  return changeEach(MF, [](MachineInstr &MI) {
    if (!MI.isRegSequence() ||
        hasReader(MI.getOperand(0), [](const MachineInstr &Reader) {
          return !Reader.isTransient();
        }))
      return false;
    readAfter(MI, MI.getOperand(0), 0);
    return true;
  });
}

bool identityCopy(MachineFunction &MF) {
  return changeEach(MF, [](MachineInstr &MI) {
    if (!MI.isIdentityCopy() || MI.getOperand(1).isUndef())
      return false;
    MI.eraseFromParent();
    return true;
  });
}

/// The source is read again, so the two cannot be joined.
bool copyIntoReserved(MachineFunction &MF) {
  return changeEach(MF, [&](MachineInstr &MI) {
    if (!MI.isCopy() || !MI.getOperand(1).getReg().isVirtual() ||
        MI.getOperand(1).isUndef() || !MI.getOperand(0).getReg().isPhysical() ||
        !MF.getRegInfo().isReserved(MI.getOperand(0).getReg()))
      return false;
    MF.getRegInfo().clearKillFlags(MI.getOperand(1).getReg());
    readAfter(MI, MI.getOperand(1), MI.getOperand(1).getSubReg());
    return true;
  });
}

/// PHI elimination takes them for equal only with their inputs in one order.
bool equalPhis(MachineFunction &MF) {
  if (none_of(MF, [](const MachineBasicBlock &Block) {
        return Block.isInlineAsmBrIndirectTarget() || Block.isEHPad();
      }))
    return false;
  std::vector<MachineInstr *> Earlier;
  return changeEach(MF, [&](MachineInstr &MI) {
    if (!MI.isPHI())
      return false;
    bool HasTwin = any_of(Earlier, [&](const MachineInstr *Other) {
      return Other->getParent() != MI.getParent() &&
             Other->isIdenticalTo(MI, MachineInstr::IgnoreVRegDefs);
    });
    if (!HasTwin) {
      Earlier.push_back(&MI);
      return false;
    }
    MachineOperand Value = MI.getOperand(1), From = MI.getOperand(2);
    MI.removeOperand(2);
    MI.removeOperand(1);
    MachineInstrBuilder(MF, MI).add(Value).add(From);
    return true;
  });
}

/// The copy then reads another value, and commuting would not save it.
bool copyOfCommutableResult(MachineFunction &MF) {
  return changeEach(MF, [&](MachineInstr &MI) {
    if (!MI.isCommutable() || !MI.getNumExplicitDefs())
      return false;
    MachineOperand &Def = MI.getOperand(0);
    Register Result = Def.getReg();
    if (!Def.isTied() || !Result.isVirtual() || Def.getSubReg() ||
        !hasReader(Def, [](const MachineInstr &Reader) {
          return Reader.isCopy() || Reader.isPHI();
        }))
      return false;
    if (MF.getRegInfo().isSSA())
      Def.setReg(MF.getRegInfo().cloneVirtualRegister(Result));
    readAfter(MI, Def, /*Part=*/0);
    MachineInstrBuilder(MF, MI.getNextNode())
        .addReg(Result, RegState::ImplicitDefine);
    return true;
  });
}

/// The write of the lane then reads another value. The coalescer commutes to be
/// rid of a copy, so the value may also be a copy of such a result.
bool laneOfCommutedResult(MachineFunction &MF) {
  return changeEach(MF, [&](MachineInstr &MI) {
    bool HasActed = MI.isInsertSubreg() && !MI.getOperand(1).isUndef() &&
                    mayBeCommuted(MI.getOperand(1).getReg(), MI);
    if (HasActed)
      defineRead(MI.getOperand(1));
    for (MachineOperand &Def : MI.all_defs())
      if (Def.getSubReg() && !Def.isUndef() && Def.getReg().isVirtual() &&
          mayBeCommuted(Def.getReg(), MI)) {
        defineBefore(MI, Def.getReg());
        HasActed = true;
      }
    return HasActed;
  });
}

/// The other lanes get a value, and are kept alive beyond it. R600's merger
/// makes such a write of a REG_SEQUENCE.
bool laneWrittenOverDeadOnes(MachineFunction &MF) {
  return changeEach(MF, [](MachineInstr &MI) {
    if (MI.isInsertSubreg() && readsIncompleteSequence(MI.getOperand(1)))
      defineRead(MI.getOperand(1));
    bool HasActed = false;
    for (MachineOperand &Def : MI.all_defs())
      if (Def.getReg().isVirtual() && !MI.isTerminator() &&
          (MI.isInsertSubreg() || MI.isRegSequence() ||
           (Def.getSubReg() && !Def.isUndef()))) {
        readAfter(MI, Def, /*Part=*/0);
        HasActed = true;
      }
    return HasActed;
  });
}

/// All of the register is written first.
bool laneRedefiningWhole(MachineFunction &MF) {
  return changeEach(MF, [&](MachineInstr &MI) {
    bool HasActed = false;
    for (MachineOperand &Def : MI.all_defs())
      if (Def.getSubReg() && Def.isUndef() && Def.getReg().isVirtual() &&
          !MI.readsVirtualRegister(Def.getReg())) {
        defineBefore(MI, Def.getReg());
        Def.setIsUndef(false);
        HasActed = true;
      }
    return HasActed;
  });
}

/// The other lanes are then neither undefined nor dead.
bool laneWrittenAlone(MachineFunction &MF) {
  bool HasFirst = laneRedefiningWhole(MF);
  return laneWrittenOverDeadOnes(MF) || HasFirst;
}

/// It gets the implicit read that keeps the other lanes alive.
bool laneComputedFromWhole(MachineFunction &MF) {
  return changeEach(MF, [&](MachineInstr &MI) {
    for (const MachineOperand &Def : MI.all_defs())
      for (const MachineOperand &Read : MI.explicit_uses())
        if (Read.isReg() && Read.getReg() && !Read.getSubReg() &&
            Read.getReg() == Def.getReg() &&
            (Def.getSubReg() || Def.isImplicit())) {
          MachineInstrBuilder(MF, MI).addReg(Read.getReg(), RegState::Implicit);
          return true;
        }
    return false;
  });
}

/// Assembly that has operands loses its clobbers.
bool crowdedAssembly(MachineFunction &MF) {
  return changeEach(MF, [](MachineInstr &MI) {
    if (!MI.isInlineAsm() || none_of(MI.operands(), [](auto &MO) {
          return MO.isReg() && MO.getReg().isVirtual();
        }))
      return false;
    bool HasActed = false;
    for (unsigned Index = MI.getNumOperands();
         --Index > InlineAsm::MIOp_FirstOperand;)
      if (MI.findInlineAsmFlagIdx(Index) == int(Index - 1) &&
          InlineAsm::Flag(MI.getOperand(Index - 1).getImm()).isClobberKind()) {
        discardOperand(MI, Index);
        discardOperand(MI, --Index);
        HasActed = true;
      }
    return HasActed;
  });
}

bool codeAfterJump(MachineFunction &MF) {
  return delayJumps(MF, [](MachineInstr &) { return true; });
}

/// A PHI becomes a copy after the jump, unless the way on has its own block.
bool copyAfterJump(MachineFunction &MF) {
  codeAfterJump(MF);
  bool HasActed = false;
  for (MachineBasicBlock *Block : to_vector(make_pointer_range(MF))) {
    auto Next = find_if_not(Block->successors(), [](auto *Each) {
      return Each->isInlineAsmBrIndirectTarget();
    });
    if (Next == Block->succ_end() || none_of(*Block, [](auto &MI) {
          return MI.getOpcode() == TargetOpcode::INLINEASM_BR;
        }))
      continue;
    MachineBasicBlock *Target = *Next, *Way = MF.CreateMachineBasicBlock();
    MF.insert(std::next(Block->getIterator()), Way);
    Way->splice(Way->end(), Block, Block->getFirstTerminator(), Block->end());
    Block->replaceSuccessor(Target, Way);
    Way->addSuccessor(Target);
    Target->replacePhiUsesWith(Block, Way);
    HasActed = true;
  }
  return HasActed;
}

/// The jump comes after an assembly of its own, which gives the results.
bool resultOfJump(MachineFunction &MF) {
  return delayJumps(MF, [](MachineInstr &Jump) {
    return any_of(Jump.all_defs(), [](const MachineOperand &Def) {
      return Def.getReg().isVirtual();
    });
  });
}

bool laneWrittenAfterJump(MachineFunction &MF) {
  bool HasActed = delayJumps(MF, [](MachineInstr &Jump) {
    return std::any_of(Jump.getIterator(), Jump.getParent()->instr_end(),
                       mayWriteLane);
  });
  for (MachineBasicBlock *Block : to_vector(make_pointer_range(MF)))
    HasActed |= endBlockAtCall(*Block);
  return HasActed;
}

/// The loop gets a second block.
bool loopOfOneLabelledBlock(MachineFunction &MF) {
  bool HasActed = false;
  for (MachineBasicBlock *Block : to_vector(make_pointer_range(MF))) {
    if (!Block->isInlineAsmBrIndirectTarget() || !Block->isSuccessor(Block))
      continue;
    MachineBasicBlock *Latch = MF.CreateMachineBasicBlock();
    MF.push_back(Latch);
    Block->ReplaceUsesOfBlockWith(Block, Latch);
    Block->replacePhiUsesWith(Block, Latch);
    for (MachineInstr &MI : *Block)
      for (MachineOperand &MO : MI.operands())
        if (MI.isInlineAsm() && MO.isMBB() && MO.getMBB() == Block) {
          MO.setMBB(Latch);
          Latch->setIsInlineAsmBrIndirectTarget();
        }
    Latch->addSuccessor(Block);
    MF.getSubtarget().getInstrInfo()->insertUnconditionalBranch(*Latch, Block,
                                                                {});
    HasActed = true;
  }
  return HasActed;
}

bool repeatedLabel(MachineFunction &MF) {
  return changeEach(MF, [](MachineInstr &MI) {
    SmallPtrSet<MachineBasicBlock *, 4> Seen;
    bool HasActed = false;
    for (MachineOperand &MO : MI.operands())
      if (MI.isInlineAsm() && MO.isMBB() && !Seen.insert(MO.getMBB()).second) {
        MO.ChangeToImmediate(0);
        HasActed = true;
      }
    return HasActed;
  });
}

/// The block then gives those registers their values itself.
bool liveInOfLandingPad(MachineFunction &MF) {
  bool HasActed = false;
  for (MachineBasicBlock &Block : MF)
    for (auto Each : to_vector(Block.liveins()))
      if (Block.isEHPad() || Block.isInlineAsmBrIndirectTarget()) {
        Block.removeLiveIn(Each.PhysReg);
        Draft{MF, {}, {}}
            .addStandIn(Block, Block.SkipPHIsAndLabels(Block.begin()))
            .addReg(Each.PhysReg, RegState::ImplicitDefine);
        HasActed = true;
      }
  return HasActed;
}

/// Assembly leaves no vector type, so the block then sets its own.
bool typeAtSideEntry(MachineFunction &MF) {
  bool HasActed = false;
  for (MachineBasicBlock &Block : MF)
    if (Block.isEHPad() || Block.isInlineAsmBrIndirectTarget()) {
      Draft{MF, {}, {}}.addStandIn(Block,
                                   Block.SkipPHIsAndLabels(Block.begin()));
      HasActed = true;
    }
  return HasActed;
}

bool rematerializableValue(MachineFunction &MF) {
  Draft D{MF, {}, {}};
  return changeEach(MF, [&](MachineInstr &MI) {
    bool IsCheap = MI.getDesc().isRematerializable() && !MI.isImplicitDef() &&
                   (!MI.mayLoad() || MI.isDereferenceableInvariantLoad());
    if (IsCheap)
      D.replaceByStandIn(MI, /*KeepsValues=*/true);
    return IsCheap;
  });
}

/// It is read in the other block that writes it, too.
bool valueCarriedByOneBlock(MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  return changeEach(MF, [&](MachineInstr &MI) {
    for (MachineOperand &Def : MI.all_defs()) {
      Register Reg = Def.getReg();
      if (!Reg.isVirtual() || MRI.use_nodbg_empty(Reg) || MI.isTerminator())
        continue;
      const MachineBasicBlock *Block =
          MRI.use_instr_nodbg_begin(Reg)->getParent();
      auto IsThere = [&](const MachineInstr &Other) {
        return Other.getParent() == Block;
      };
      if (!IsThere(MI) && !Block->isSuccessor(Block) &&
          all_of(MRI.use_nodbg_instructions(Reg), IsThere) &&
          any_of(MRI.def_instructions(Reg), IsThere)) {
        readAfter(MI, Def, Def.getSubReg());
        return true;
      }
    }
    return false;
  });
}

bool bundle(MachineFunction &MF) {
  bool HasActed = false;
  for (MachineBasicBlock &Block : MF)
    for (MachineInstr &MI : make_early_inc_range(Block.instrs())) {
      for (MachineOperand &MO : MI.all_uses())
        MO.setIsInternalRead(false);
      if (MI.isBundledWithSucc())
        MI.unbundleFromSucc();
      if (MI.isBundle()) {
        MI.eraseFromParent();
        HasActed = true;
      }
    }
  return HasActed;
}

bool partAddedTo(MachineFunction &MF) {
  return copyReadsOfParts(
      MF, [](const MachineInstr &MI) { return MI.isConvertibleTo3Addr(); });
}

bool numberedInstruction(MachineFunction &MF) {
  return changeEach(MF, [](MachineInstr &MI) {
    bool IsNumbered = MI.peekDebugInstrNum();
    MI.dropDebugNumber();
    return IsNumbered;
  });
}

} // namespace rafuzz
