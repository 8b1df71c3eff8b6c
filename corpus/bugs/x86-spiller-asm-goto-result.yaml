summary: the result of an asm goto is spilled or split only on the path that falls through
versions: 19 to main
files: [findings/x86-spiller-asm-goto-result.ll]
found:
  verdict: wrong
  pass: spiller
  witness: Native
  tracker: none found. A comment in issue 20571 notes the like for a reload
recognize:
  titles: 'wrong in (spiller|greedy|regallocbasic|regallocpbqp|virtregrewriter) .*: (a use reads the wrong value|a flag says that a needed value is undefined)'
  remove: resultOfJump
with-fix: aarch64-split-after-asm-goto
fix: |
  CodeGen/InlineSpiller.cpp
  1174a
    if (MI->getOpcode() == TargetOpcode::INLINEASM_BR) {
      for (MachineBasicBlock *Label : MBB.successors())
        if (Label->isInlineAsmBrIndirectTarget() && Label->pred_size() == 1) {
          MachineBasicBlock::iterator Top = Label->begin();
          TII.storeRegToStackSlot(*Label, Top, NewVReg, false, StackSlot, MRI.getRegClass(NewVReg), Register());
          LIS.InsertMachineInstrRangeInMaps(Label->begin(), Top);
        }
      LIS.getInterval(NewVReg).markNotSpillable();
      return;
    }
