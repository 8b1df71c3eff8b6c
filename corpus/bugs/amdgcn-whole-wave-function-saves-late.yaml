summary: a whole-wave function keeps the mask in a callee-saved register before that is saved
versions: 22 to main
files: [findings/amdgcn-whole-wave-function-saves-late.ll]
found:
  verdict: wrong
  pass: si-lower-sgpr-spills
  tracker: none found
recognize:
  titles: 'wrong in (si-lower-sgpr-spills|greedy) \(amdgcn\): a use reads the wrong value'
  sign: SI_WHOLE_WAVE_FUNC_RETURN
fix: |
  Target/AMDGPU/SILowerSGPRSpills.cpp
  408a
    if (MF.getInfo<SIMachineFunctionInfo>()->isWholeWaveFunction()) {
      const uint32_t *Kept = TRI->getCallPreservedMask(MF, MF.getFunction().getCallingConv());
      MCPhysReg Scratch = *find_if(*TRI->getWaveMaskRegClass(), [&](MCPhysReg Reg) {
        return MF.getRegInfo().isAllocatable(Reg) && !MF.getRegInfo().isPhysRegUsed(Reg, true) && MachineOperand::clobbersPhysReg(Kept, Reg);
      });
      auto Reroute = [&](MachineInstr &MI) {
        MachineOperand &Mask = MI.getOperand(0);
        auto Copy = MI.isReturn() ? BuildMI(*MI.getParent(), MI, {}, TII->get(AMDGPU::COPY), Scratch).addReg(Mask.getReg())
                                  : BuildMI(*MI.getParent(), std::next(MI.getIterator()), {}, TII->get(AMDGPU::COPY), Mask.getReg()).addReg(Scratch);
        Mask.setReg(Scratch);
        if (Indexes)
          Indexes->insertMachineInstrInMaps(*Copy);
      };
      Reroute(*TII->getWholeWaveFunctionSetup(MF));
      for (MachineBasicBlock *Exit : RestoreBlocks)
        Reroute(Exit->back());
    }
