summary: nothing keeps the source of a masked operation out of v0
versions: 19 to main
files: [findings/riscv-source-overlaps-mask.ll]
upstream: issues/80099
found:
  verdict: wrong
  pass: greedy
  tracker: 'open. Pull request 170070 mends `vmerge` alone'
  doubt: The encoding is reserved, and a machine may still do what was meant
recognize:
  titles: 'wrong in .* \(riscv\): the subtarget has no such instruction'
  sign: "(_MASK|PseudoVADC_)[^\n]*\n[^\n]*overlaps the mask"
