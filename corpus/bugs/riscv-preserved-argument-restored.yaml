summary: with preserve_most the epilogue restores a0 over the argument or the target of a tail call
versions: 22 to main
files: [findings/riscv-preserved-argument-restored.ll, findings/riscv-preserved-target-restored.ll]
found:
  verdict: wrong
  pass: riscv-isel
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(riscv\): a use reads the wrong value'
  sign: 'PseudoTAIL.*= frame-destroy LD'
  remove: savedResult
fix: |
  Target/RISCV/RISCVISelLowering.cpp
  24015a
    if (CallerCC == CallingConv::PreserveMost)
      return false;
