summary: a split or a spill comes after an asm goto or a call whose label or landing pad needs the value
versions: 19 to main
files: [findings/aarch64-split-after-asm-goto.mir, findings/aarch64-split-after-asm-goto-result.ll]
found:
  verdict: wrong
  pass: greedy
  witness: qemu
  tracker: none found
recognize:
  titles: 'wrong in (greedy|regallocbasic|regallocpbqp|virtregrewriter) .*: a use reads the wrong value'
  remove: laneWrittenAfterJump
fix: |
  CodeGen/SplitKit.cpp
  133s/VNI->def < MBBEnd/& \&\& !CurLI.liveAt(LIP.second)/
  855s/defs/all_defs/
  862a
    if (ParentVNI != Edit->getParent().getVNInfoBefore(End))
      return;
  CodeGen/RegAllocGreedy.cpp
  1968a
    for (MachineInstr &Def : MRI->def_instructions(VirtReg.reg())) {
      MachineBasicBlock &MBB = *Def.getParent();
      auto Jumps = [](MachineInstr &MI) { return MI.isCall() || MI.getOpcode() == TargetOpcode::INLINEASM_BR; };
      if (Def.getOpcode() == TargetOpcode::INLINEASM_BR || std::none_of(Def.getIterator(), MBB.instr_end(), Jumps))
        for (MachineBasicBlock *Side : MBB.successors())
          if ((Side->isEHPad() || Side->isInlineAsmBrIndirectTarget()) && LIS->isLiveInToMBB(VirtReg, Side))
            return MCRegister();
    }
