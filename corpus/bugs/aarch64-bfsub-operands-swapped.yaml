summary: the operands of a bfloat subtraction change places
versions: 22 to main
files: [findings/aarch64-bfsub-operands-swapped.ll]
found:
  verdict: wrong
  pass: aarch64-expand-pseudo
  tracker: none found
recognize:
  titles: 'wrong in aarch64-expand-pseudo \(aarch64\): a use reads the wrong value'
  sign: '= BFSUB_ZPmZ'
fix: |
  Target/AArch64/AArch64ISelLowering.cpp
  30267a
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB)
        if (MI.getOpcode() == AArch64::BFSUB_ZPZZ_UNDEF || MI.getOpcode() == AArch64::BFSUB_ZPZZ_ZERO)
          MI.getOperand(0).setIsEarlyClobber();
