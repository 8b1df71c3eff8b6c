summary: a result gets another register than its tied, undefined input
versions: 19 to 23
files: [regressions/x86-fast-undef-tied.mir]
recognize:
  titles: 'wrong in regallocfast .*: a result differs from its tied, undefined input'
  remove: tiedUndefinedRead
fix: |
  CodeGen/RegAllocFast.cpp
  1677a
    for (MachineOperand &Tied : MI.all_uses()) {
      Register Reg = Tied.getReg();
      unsigned SubReg = Tied.getSubReg();
      if (!Tied.isTied() || !Reg.isVirtual() || !shouldAllocateRegister(Reg))
        continue;
      Register Result = MI.getOperand(MI.findTiedOperandIdx(Tied.getOperandNo())).getReg();
      for (MachineOperand &MO : MI.all_uses())
        if (MO.getReg() == Reg && MO.getSubReg() == SubReg && (&MO == &Tied || !MO.isTied())) {
          MO.setReg(Result);
          MO.setSubReg(0);
        }
    }
