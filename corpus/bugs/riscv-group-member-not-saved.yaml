summary: a vector register is not saved if only a group that the convention does not list is written
versions: 22 to main
files: [findings/riscv-group-member-not-saved.ll]
found:
  verdict: wrong
  pass: prologepilog
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(riscv\): a callee-saved register is not restored'
  sign: '\$v[0-9]+ should hold'
  remove: vectorWrittenOnlyInGroup
fix: |
  Target/RISCV/RISCVFrameLowering.cpp
  1591s/!MRI.def_empty(CSReg)/& || (SubRegs.empty() \&\& MRI.isPhysRegModified(CSReg))/
