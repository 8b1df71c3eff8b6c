summary: the epilogue frees half of the padding that the prologue makes in streaming mode
versions: 22 to main
files: [findings/aarch64-hazard-padding-not-freed.ll]
found:
  verdict: wrong
  pass: prologepilog
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(aarch64\): the stack pointer is not restored'
  cure: aarch64-split-sve-objects=0
fix: |
  Target/AArch64/AArch64FrameLowering.cpp
  2434s/AFI->isSVECC()/(& \&\& CC != CallingConv::AArch64_VectorCall)/
