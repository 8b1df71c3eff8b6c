summary: a shrink-wrapped prologue calls a routine that overwrites t1, though it is live
versions: 19 to main
files: [findings/riscv-routine-overwrites-live-register.ll]
found:
  verdict: wrong
  pass: prologepilog
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(riscv\): a use reads the wrong value'
  sign: '\$x6.*__riscv_save_|__riscv_save_.*\$x6'
  cure: enable-shrink-wrap=0
fix: |
  Target/RISCV/RISCVFrameLowering.cpp
  2348s/;/ \&\& !RS.isRegUsed(RISCV::X6);/
