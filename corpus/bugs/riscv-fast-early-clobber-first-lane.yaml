summary: the early clobber of a register's first lane may overlap a source
versions: 19 to main
files: [findings/riscv-fast-early-clobber-first-lane.mir]
found:
  verdict: wrong
  pass: regallocfast
  needs: fast
  tracker: none found
recognize:
  titles: 'wrong in regallocfast (.*: an early clobber overlaps .*|\(amdgcn\): a use reads the wrong value)'
  sign: undef early-clobber
  remove: earlyClobberOfFirstLane
fix: |
  CodeGen/RegAllocFast.cpp
  1293a
    bool IsEarlyClobber = MO.isEarlyClobber();
  1297a
    if (IsEarlyClobber)
      for (MachineOperand &Whole : MI.all_defs())
        if (Whole.getReg() == PhysReg)
          Whole.setIsEarlyClobber();
