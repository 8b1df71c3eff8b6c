summary: vector registers are saved before the pointer to their slots is realigned
versions: 19 to main
files: [findings/riscv-vector-saved-before-realigning.ll]
found:
  verdict: wrong
  pass: prologepilog
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(riscv\).*'
  sign: 'VS[1248]R_V|both sides of the realignment|\$v[0-9]+ should hold'
  remove: vectorsSavedBeforeRealigning
fix: |
  Target/RISCV/RISCVFrameLowering.cpp
  1116a
    MachineBasicBlock::iterator VectorSaves = MBBI;
  1145a
    MBBI = VectorSaves;
