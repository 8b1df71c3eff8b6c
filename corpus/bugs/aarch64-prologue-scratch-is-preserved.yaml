summary: the prologue overwrites x9, which the convention keeps
versions: 19 to main
files: [findings/aarch64-prologue-scratch-is-preserved.ll]
found:
  verdict: wrong
  pass: prologepilog
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(aarch64\): a callee-saved register is not restored'
  sign: '\$x9 should hold.*\$x9 = frame-setup'
  remove: savedScratchRegister
fix: |
  Target/AArch64/AArch64FrameLowering.cpp
  905a
    bool KeepsX9 = false;
    for (const MCPhysReg *Kept = MF->getRegInfo().getCalleeSavedRegs(); *Kept; ++Kept)
      KeepsX9 |= *Kept == AArch64::X9;
  906s/== MBB/& \&\& !KeepsX9/
