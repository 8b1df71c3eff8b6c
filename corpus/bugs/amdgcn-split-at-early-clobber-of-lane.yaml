summary: a split loses the lane that an instruction reads as it starts the tuple anew
versions: 19 to main
files: [findings/amdgcn-split-at-early-clobber-of-lane.mir]
found:
  verdict: wrong
  pass: greedy
  needs: '`-stress-regalloc`'
  doubt: It needs an option that is off by default
  tracker: none found
recognize:
  titles: 'wrong in greedy \(amdgcn\): a use reads the wrong value'
  sign: "early-clobber [^\n]* undef \\$vgpr"
  remove: earlyClobberOfFirstLane
fix: |
  CodeGen/LiveIntervalCalc.cpp
  186a
    for (const MachineOperand &Def : MI->all_defs())
      isEarlyClobber |= Def.isEarlyClobber() && Def.isUndef() && Def.getReg() == Reg;
  CodeGen/SplitKit.cpp
  1421a
    for (const MachineOperand &Def : MI->all_defs())
      IsEarlyClobber |= Def.isEarlyClobber() && Def.isUndef() && (Def.getReg() == LI.reg() || Def.getReg() == Edit->getReg());
