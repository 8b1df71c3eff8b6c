summary: the early clobber of one lane ends the life of the others
versions: 19 to main
files: [findings/riscv-fast-early-clobber-frees-group.mir]
found:
  verdict: wrong
  pass: regallocfast
  needs: fast
  tracker: none found
recognize:
  titles: 'wrong in regallocfast .*: (a use reads the wrong value|a flag says that a needed value is undefined)|malformed in regallocfast .*: Using an undefined physical register'
  remove: earlyClobberOfLaterLane
fix: |
  CodeGen/RegAllocFast.cpp
  1493a
    SmallVector<Register, 2> PartialDefs;
  1588a
    PartialDefs.push_back(Reg);
  1710s/MI.readsRegister(Reg, TRI)/& || is_contained(PartialDefs, Reg)/
