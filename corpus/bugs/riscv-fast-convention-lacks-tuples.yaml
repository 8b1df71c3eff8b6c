summary: '`fastcc` has no place for a vector tuple'
versions: 22 to main
files: [findings/riscv-fast-convention-lacks-tuples.ll]
found:
  verdict: crash
  pass: riscv-isel
  tracker: none found
recognize:
  titles: 'crash in .* \(riscv\): killed in RISCVInstrInfo::copyPhysRegVector.*'
  remove: tupleInScalarRegister
fix: |
  Target/RISCV/RISCVCallingConv.cpp
  701s/LocVT.isVector()/& || LocVT.isRISCVVectorTuple()/
  717s/LocVT.isScalableVector()/& || LocVT.isRISCVVectorTuple()/
