summary: with no free scalar, the address of a stack object is added without the stack pointer
versions: 22 to main
files: [findings/amdgcn-sum-drops-stack-pointer.mir]
found:
  verdict: wrong
  pass: prologepilog
  from-ir: 'in LLVM''s `issue130120-eliminate-frame-index.ll`'
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(amdgcn\): a use reads the wrong value'
  remove: scalarSumWithStackObject
