summary: the routine that saves registers is called through t0, which preserve_most keeps
versions: 22 to main
files: [findings/riscv-routine-overwrites-preserved-register.ll]
found:
  verdict: wrong
  pass: prologepilog
  needs: '`-msave-restore`'
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(riscv\): a callee-saved register is not restored'
  sign: '\$x[56] should hold.*__riscv_(save|restore)_'
  remove: savingByRoutine
fix: |
  Target/RISCV/RISCVFrameLowering.cpp
  1,$s/RVFI->useSaveRestoreLibCalls(MF)/(& \&\& MF.getFunction().getCallingConv() != CallingConv::PreserveMost)/
