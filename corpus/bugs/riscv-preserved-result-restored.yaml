summary: with preserve_most the epilogue restores a0 over the function's result
versions: 22 to main
files: [findings/riscv-preserved-result-restored.ll]
found:
  verdict: wrong
  pass: prologepilog
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(riscv\): a use reads the wrong value'
  sign: 'PseudoRET.*= frame-destroy LD'
  remove: savedResult
fix: |
  Target/RISCV/RISCVFrameLowering.cpp
  1602a
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB.terminators())
        if (MI.getOpcode() == RISCV::PseudoRET)
          for (MachineOperand &Result : MI.all_uses())
            SavedRegs.reset(Result.getReg());
