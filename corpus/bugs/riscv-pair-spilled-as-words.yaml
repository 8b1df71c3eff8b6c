summary: on RV64 a pair of registers is spilled as two 32-bit words
versions: 22 to main
files: [findings/riscv-pair-spilled-as-words.ll]
found:
  verdict: wrong
  pass: spiller
  tracker: none found
recognize:
  titles: 'wrong in .* \(riscv\): a use reads the wrong value'
  sign: 'PseudoRV32Zdinx[LS]D.*bytes 4-7|bytes 4-7.*PseudoRV32Zdinx[LS]D'
