summary: with preserve_most the epilogue restores a0 over the function's result
versions: 22 to main
files: [findings/riscv-preserved-result-restored.ll]
found:
  verdict: wrong
  pass: prologepilog
recognize:
  titles: 'wrong in prologepilog \(riscv\): a use reads the wrong value'
  sign: 'PseudoRET.*= frame-destroy LD'
  remove: savedResult
