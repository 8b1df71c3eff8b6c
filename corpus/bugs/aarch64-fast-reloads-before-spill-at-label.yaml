summary: at the label of an asm goto, a scalable result is reloaded before it is spilled
versions: 22 to main
files: [findings/aarch64-fast-reloads-before-spill-at-label.ll]
found:
  verdict: wrong
  pass: regallocfast
  needs: '`-O0`'
  tracker: none found. Issue 110251 was the same for other registers
recognize:
  titles: 'wrong in regallocfast \(aarch64\): a use reads the wrong value'
  sign: 'holds no defined value.*LDR_[ZP]+XI'
  remove: resultOfJump
fix: |
  CodeGen/RegAllocFast.cpp
  518c
    SmallVector<const MachineMemOperand *, 1> Stores;
  520s/TII->isStoreToStackSlot(MI, FI)/TII->hasStoreToStackSlot(MI, Stores)/
  521s/(FI)/(cast<FixedStackPseudoSourceValue>(Stores[0]->getPseudoValue())->getFrameIndex())/
