summary: a source that is no longer tied still ends at the early clobber of its instruction
versions: main
files: [findings/amdgcn-three-address-source-ends-early.mir]
found:
  verdict: wrong
  pass: twoaddressinstruction
recognize:
  titles: 'wrong in register-coalescer \(amdgcn\): a use reads the wrong value'
  sign: 'early-clobber .*_threeaddr.*, undef \$vgpr'
