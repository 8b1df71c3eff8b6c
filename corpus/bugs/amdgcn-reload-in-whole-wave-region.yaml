summary: a value is reloaded or made again while all threads are enabled, over the registers of the disabled ones
versions: 19 to main
files: [findings/amdgcn-reload-in-whole-wave-region.ll, findings/amdgcn-call-in-whole-wave-region.ll]
found:
  verdict: wrong
  pass: spiller
  tracker: none found
recognize:
  titles: 'wrong in (greedy|regallocbasic|regallocfast|virtregrewriter) \(amdgcn\): a (use reads the wrong value|value is moved .*)|wrong in prologepilog \(amdgcn\): a callee-saved register is not restored'
  remove: wholeWaveRegion
fix: |
  Target/AMDGPU/SIFrameLowering.cpp
  1781a
    for (MachineBasicBlock &MBB : MF) {
      bool IsWhole = false;
      for (MachineInstr &MI : MBB)
        if (MI.getOpcode() == AMDGPU::ENTER_STRICT_WWM || MI.getOpcode() == AMDGPU::EXIT_STRICT_WWM)
          IsWhole = MI.getOpcode() == AMDGPU::ENTER_STRICT_WWM;
        else if (IsWhole)
          for (MCPhysReg Reg : AMDGPU::VGPR_32RegClass.getRegisters().take_front(256))
            if (MI.modifiesRegister(Reg, TRI))
              MFI->allocateWWMSpill(MF, Reg);
    }
