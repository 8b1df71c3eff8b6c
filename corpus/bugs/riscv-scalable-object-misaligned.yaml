summary: the padding of the scalable objects is put on top, and leaves an aligned one misaligned
versions: 19 to main
files: [findings/riscv-scalable-object-misaligned.ll]
found:
  verdict: wrong
  pass: prologepilog
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(riscv\): a stack object is misaligned'
  remove: overalignedScalable
fix: |
  Target/RISCV/RISCVFrameLowering.cpp
  1688,1689d
