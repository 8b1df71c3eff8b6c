summary: scalable objects overlap the registers that a routine has saved
versions: 19 to 23
files: [findings/riscv-vector-slot-over-routine-saves.ll]
found:
  verdict: wrong
  pass: prologepilog
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(riscv\).*'
  sign: '\$v[0-9]|share their place|an effect is|both sides of the realignment'
  remove: savingByRoutine
fix: |
  Target/RISCV/RISCVFrameLowering.cpp
  2099a
    RVFI->setLibCallStackSize(LibCallFrameSize);
