summary: with preserve_all, the area for saved registers is taken to be larger than it is
versions: 19 to 22
files: [findings/aarch64-saved-area-too-large.ll]
found:
  verdict: wrong
  pass: prologepilog
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(aarch64\).*'
  remove: registerSavedTwice
fix: |
  Target/AArch64/AArch64FrameLowering.cpp
  2633a
    if (any_of(TRI->superregs(Reg), [&](MCPhysReg Whole) { return SavedRegs.test(Whole); }))
      continue;
