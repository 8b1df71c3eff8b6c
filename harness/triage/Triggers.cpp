#include "harness/triage/Triggers.h"

#include "harness/reduce/Draft.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace rafuzz {

bool changeEach(MachineFunction &MF,
                function_ref<bool(MachineInstr &)> Change) {
  bool HasActed = false;
  for (MachineInstr *MI : Draft{MF, {}, {}}.instructions())
    HasActed |= Change(*MI);
  return HasActed;
}

void readThroughCopy(MachineOperand &Read) {
  MachineInstr &MI = *Read.getParent();
  Draft D{*MI.getMF(), {}, {}};
  const TargetRegisterClass *Class = D.MRI.getRegClass(Read.getReg());
  Register Copy = D.MRI.createVirtualRegister(
      Read.getSubReg() ? D.TRI.getSubRegisterClass(Class, Read.getSubReg())
                       : Class);
  BuildMI(*MI.getParent(), MI, {}, D.TII.get(TargetOpcode::COPY), Copy)
      .addReg(Read.getReg(), getUndefRegState(Read.isUndef()),
              Read.getSubReg());
  Read.setReg(Copy);
  Read.setSubReg(0);
}

bool copyReadsOfParts(MachineFunction &MF,
                      function_ref<bool(const MachineInstr &)> IsReader) {
  return changeEach(MF, [&](MachineInstr &MI) {
    bool HasActed = false;
    for (MachineOperand &MO : MI.all_uses())
      if (MO.getSubReg() && IsReader(MI)) {
        readThroughCopy(MO);
        HasActed = true;
      }
    return HasActed;
  });
}

namespace {

bool isUndefinedRead(const MachineOperand &MO) {
  return MO.isReg() && MO.isUse() && MO.isUndef() && MO.getReg().isVirtual();
}

/// Gives a part of \p Reg, or all of it, some value just before \p MI.
void defineBefore(MachineInstr &MI, Register Reg, unsigned Part = 0,
                  bool IsFirst = false) {
  Draft{*MI.getMF(), {}, {}}
      .addStandIn(*MI.getParent(), MI.getIterator())
      .addReg(Reg, RegState::ImplicitDefine | getUndefRegState(IsFirst), Part);
}

void readAfter(MachineInstr &MI, MachineOperand &Value, unsigned Part) {
  if (Value.isDef())
    Value.setIsDead(false);
  Draft{*MI.getMF(), {}, {}}
      .addStandIn(*MI.getParent(), std::next(MachineBasicBlock::iterator(MI)))
      .addImm(InlineAsm::Flag(InlineAsm::Kind::RegUse, 1))
      .addReg(Value.getReg(), {}, Part);
}

/// Has \p Read take a defined value, from a register of its own unless the
/// instruction writes the same one.
void defineRead(MachineOperand &Read) {
  MachineInstr &MI = *Read.getParent();
  if (!MI.definesRegister(Read.getReg(), nullptr))
    Read.setReg(MI.getMF()->getRegInfo().cloneVirtualRegister(Read.getReg()));
  Read.setIsUndef(false);
  defineBefore(MI, Read.getReg());
}

bool defineReads(MachineInstr &MI) {
  bool HasActed = false;
  for (MachineOperand &MO : MI.operands())
    if (isUndefinedRead(MO)) {
      defineRead(MO);
      HasActed = true;
    }
  return HasActed;
}

bool definePhysicalReads(MachineInstr &MI) {
  bool HasActed = false;
  for (MachineOperand &MO : MI.explicit_uses())
    if (MO.isReg() && MO.isUndef() && MO.getReg().isPhysical()) {
      defineBefore(MI, MO.getReg());
      MO.setIsUndef(false);
      HasActed = true;
    }
  return HasActed;
}

/// Puts a real value in the place of each IMPLICIT_DEF that is \p Wanted.
bool defineValues(MachineFunction &MF,
                  function_ref<bool(const MachineOperand &)> Wanted) {
  return changeEach(MF, [&](MachineInstr &MI) {
    if (!MI.isImplicitDef() || !MI.getOperand(0).getReg().isVirtual() ||
        !Wanted(MI.getOperand(0)))
      return false;
    const MachineOperand &Def = MI.getOperand(0);
    defineBefore(MI, Def.getReg(), Def.getSubReg(), Def.isUndef());
    MI.eraseFromParent();
    return true;
  });
}

/// Defines the undefined reads of each instruction that \p IsReader, and the
/// IMPLICIT_DEFs that are \p Wanted.
bool defineInputs(MachineFunction &MF,
                  function_ref<bool(const MachineInstr &)> IsReader,
                  function_ref<bool(const MachineOperand &)> Wanted) {
  bool HasRead = changeEach(
      MF, [&](MachineInstr &MI) { return IsReader(MI) && defineReads(MI); });
  return defineValues(MF, Wanted) || HasRead;
}

bool hasReader(const MachineOperand &Def,
               function_ref<bool(const MachineInstr &)> IsWanted) {
  return any_of(Def.getParent()->getMF()->getRegInfo().use_nodbg_instructions(
                    Def.getReg()),
                IsWanted);
}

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

bool writesLane(const MachineInstr &MI) {
  return MI.isRegSequence() || MI.isInsertSubreg() ||
         (MI.isCopy() && MI.getOperand(0).getSubReg());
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

/// Has \p Replace say what to save in the place of each register: itself,
/// another, or none.
bool changeSaved(
    MachineFunction &MF,
    function_ref<MCRegister(MCRegister, ArrayRef<MCPhysReg>)> Replace) {
  std::vector<MCPhysReg> Old, New;
  for (const MCPhysReg *Reg = MF.getRegInfo().getCalleeSavedRegs(); Reg && *Reg;
       ++Reg)
    Old.push_back(*Reg);
  for (MCPhysReg Reg : Old)
    if (MCRegister Kept = Replace(Reg, Old))
      New.push_back(Kept.id());
  MF.getRegInfo().setCalleeSavedRegs(New);
  return New != Old;
}

const TargetRegisterInfo &registersOf(const MachineFunction &MF) {
  return *MF.getSubtarget().getRegisterInfo();
}

} // namespace

bool twoUndefinedReads(MachineFunction &MF) {
  return changeEach(MF, [&](MachineInstr &MI) {
    bool HasActed = false;
    for (MachineOperand &Tied : MI.operands())
      for (MachineOperand &Other : MI.operands())
        if (isUndefinedRead(Tied) && Tied.isTied() && isUndefinedRead(Other) &&
            !Other.isTied() && Other.getReg() == Tied.getReg()) {
          Other.setReg(MF.getRegInfo().cloneVirtualRegister(Other.getReg()));
          HasActed = true;
        }
    return HasActed;
  });
}

bool tiedUndefinedRead(MachineFunction &MF) {
  return changeEach(MF, [](MachineInstr &MI) {
    return any_of(
               MI.operands(),
               [](auto &MO) { return isUndefinedRead(MO) && MO.isTied(); }) &&
           defineReads(MI);
  });
}

bool undefinedLane(MachineFunction &MF) {
  return defineInputs(MF, writesLane, [](const MachineOperand &Def) {
    return Def.getSubReg() || hasReader(Def, writesLane);
  });
}

bool undefinedLaneWrittenAgain(MachineFunction &MF) {
  return defineValues(MF, [&](const MachineOperand &Def) {
    return Def.getSubReg() &&
           any_of(MF.getRegInfo().def_operands(Def.getReg()),
                  [&](const MachineOperand &Other) {
                    return &Other != &Def &&
                           Other.getSubReg() == Def.getSubReg();
                  });
  });
}

bool undefinedCopy(MachineFunction &MF) {
  auto Copies = [](const MachineInstr &MI) {
    return MI.isCopyLike() || writesLane(MI);
  };
  bool HasVirtual = defineInputs(MF, Copies, [&](const MachineOperand &Def) {
    return hasReader(
        Def, [&](const MachineInstr &MI) { return Copies(MI) || MI.isPHI(); });
  });
  return changeEach(MF,
                    [](MachineInstr &MI) {
                      return MI.isCopy() && definePhysicalReads(MI);
                    }) ||
         HasVirtual;
}

bool undefinedValue(MachineFunction &MF) {
  bool HasWhole = defineInputs(
      MF,
      [](const MachineInstr &MI) { return !MI.isPHI() && !MI.isDebugInstr(); },
      [](const MachineOperand &) { return true; });
  return laneRedefiningWhole(MF) || HasWhole;
}

bool undefinedInputOfAssembly(MachineFunction &MF) {
  auto IsAssembly = [](const MachineInstr &MI) { return MI.isInlineAsm(); };
  return defineInputs(MF, IsAssembly, [&](const MachineOperand &Def) {
    return hasReader(Def, IsAssembly);
  });
}

bool undefinedPhysicalRead(MachineFunction &MF) {
  return changeEach(MF, definePhysicalReads);
}

/// It is kept alive, which changes less than to erase it.
bool deadCopyOfLane(MachineFunction &MF) {
  return changeEach(MF, [&](MachineInstr &MI) {
    if (!writesLane(MI) || !MI.getOperand(0).getReg().isVirtual())
      return false;
    readAfter(MI, MI.getOperand(0), MI.getOperand(0).getSubReg());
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

/// The other lanes are kept alive beyond it. R600's merger makes such a write
/// of a REG_SEQUENCE.
bool laneWrittenOverDeadOnes(MachineFunction &MF) {
  return changeEach(MF, [](MachineInstr &MI) {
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

bool laneWrittenAfterJump(MachineFunction &MF) {
  return delayJumps(MF, [](MachineInstr &Jump) {
    return std::any_of(Jump.getIterator(), Jump.getParent()->instr_end(),
                       [](const MachineInstr &MI) {
                         return any_of(MI.all_defs(), [](auto &Def) {
                           return mayBecomeLane(Def);
                         });
                       });
  });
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
      if (Block.isEHPad()) {
        Block.removeLiveIn(Each.PhysReg);
        Draft{MF, {}, {}}
            .addStandIn(Block, Block.SkipPHIsAndLabels(Block.begin()))
            .addReg(Each.PhysReg, RegState::ImplicitDefine);
        HasActed = true;
      }
  return HasActed;
}

/// The function loses its red zone if its assembly writes the frame pointer.
bool assemblyOverRedZone(MachineFunction &MF) {
  return changeEach(MF, [&](MachineInstr &MI) {
    bool IsOver =
        MI.isInlineAsm() &&
        any_of(MI.all_defs(),
               [&](const MachineOperand &MO) {
                 return MO.getReg().isPhysical() &&
                        StringRef(registersOf(MF).getName(MO.getReg()))
                            .contains("BP");
               }) &&
        MF.getSubtarget().getFrameLowering()->hasFP(MF);
    if (IsOver)
      MF.getFunction().addFnAttr(Attribute::NoRedZone);
    return IsOver;
  });
}

/// Only their low 16 bytes are saved.
bool savedWideVectors(MachineFunction &MF) {
  const TargetRegisterInfo &TRI = registersOf(MF);
  return changeSaved(MF, [&](MCRegister Reg, ArrayRef<MCPhysReg>) {
    for (MCRegister Part : TRI.subregs(Reg))
      if (StringRef(TRI.getName(Part)).starts_with("XMM"))
        return Part;
    return Reg;
  });
}

bool savedVectors(MachineFunction &MF) {
  return changeSaved(MF, [&](MCRegister Reg, ArrayRef<MCPhysReg>) {
    return StringRef(registersOf(MF).getName(Reg)).starts_with("Q")
               ? MCRegister()
               : Reg;
  });
}

bool registerSavedTwice(MachineFunction &MF) {
  return changeSaved(MF, [&](MCRegister Reg, ArrayRef<MCPhysReg> All) {
    return any_of(All,
                  [&](MCRegister Other) {
                    return registersOf(MF).isSubRegister(Other, Reg);
                  })
               ? MCRegister()
               : Reg;
  });
}

bool savedScratchRegister(MachineFunction &MF) {
  return changeSaved(MF, [&](MCRegister Reg, ArrayRef<MCPhysReg>) {
    return StringRef(registersOf(MF).getName(Reg)) == "X9" ? MCRegister() : Reg;
  });
}

/// The handler then aligns the stack itself.
bool interruptConvention(MachineFunction &MF) {
  Function &F = MF.getFunction();
  if (F.getCallingConv() != CallingConv::X86_INTR)
    return false;
  F.addFnAttr("stackrealign");
  return true;
}

bool calleeThatPops(MachineFunction &MF) {
  unsigned End = MF.getSubtarget().getInstrInfo()->getCallFrameDestroyOpcode();
  return changeEach(MF, [&](MachineInstr &MI) {
    if (MI.getOpcode() != End || !MI.getOperand(1).getImm())
      return false;
    MI.getOperand(1).setImm(0);
    return true;
  });
}

bool narrowOperandBesideTuple(MachineFunction &MF) {
  constexpr unsigned MostOfNarrowClass = 16, BitsOfTuple = 256;
  Draft D{MF, {}, {}};
  return changeEach(MF, [&](MachineInstr &MI) {
    bool HasNarrow = false, HasTuple = false;
    for (const MachineOperand &MO : MI.operands())
      if (MO.isReg() && MO.getReg().isVirtual()) {
        const TargetRegisterClass &Class = *D.MRI.getRegClass(MO.getReg());
        HasTuple |=
            MO.getSubReg() &&
            D.TRI.getRegSizeInBits(Class).getKnownMinValue() >= BitsOfTuple;
        HasNarrow |= Class.getNumRegs() <= MostOfNarrowClass;
      }
    bool IsCrowded =
        HasNarrow && HasTuple && !MI.isInlineAsm() && !MI.isCopyLike();
    if (IsCrowded)
      D.replaceByStandIn(MI, /*KeepsValues=*/true);
    return IsCrowded;
  });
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
