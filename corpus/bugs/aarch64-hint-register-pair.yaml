summary: a register pair counts as neither a read nor a write of its halves
versions: 19 to main
files: [findings/aarch64-hint-register-pair.mir]
found:
  verdict: wrong
  pass: aarch64-collect-loh
  witness: Linker
  tracker: none found
recognize:
  titles: 'wrong in aarch64-collect-loh \(aarch64\): (a hint overlooks a register pair|a hinted address has another user)'
  sign: '\$[xw][0-9]+_([xw][0-9]+|fp)'
fix: |
  Target/AArch64/AArch64CollectLOH.cpp
  536a
    const TargetRegisterInfo *TRI = MI.getMF()->getSubtarget().getRegisterInfo();
    for (const MachineOperand &MO : MI.operands())
      if (MO.isReg() && MO.getReg() && mapRegToGPRIndex(MO.getReg()) < 0)
        for (MCPhysReg Part : TRI->subregs(MO.getReg()))
          if (int Idx = mapRegToGPRIndex(Part); Idx >= 0) {
            handleClobber(LOHInfos[Idx]);
            LOHInfos[Idx].OneUser = LOHInfos[Idx].MultiUsers = true;
          }
  553a
    for (MCPhysReg Part : MF.getSubtarget().getRegisterInfo()->subregs(LI.PhysReg))
      if (int Idx = mapRegToGPRIndex(Part); Idx >= 0)
        LOHInfos[Idx].OneUser = true;
