summary: with preserve_most the epilogue restores a0 over the argument of a tail call
versions: 22 to main
files: [findings/riscv-preserved-argument-restored.ll]
found:
  verdict: wrong
  pass: riscv-isel
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(riscv\): a use reads the wrong value'
  sign: 'PseudoTAIL.*= frame-destroy LD'
  remove: savedResult
fix: |
  Target/RISCV/RISCVISelLowering.cpp
  24015a
    for (const CCValAssign &VA : ArgLocs)
      if (VA.isRegLoc() && !MachineOperand::clobbersPhysReg(CallerPreserved, VA.getLocReg()))
        return false;
