summary: a copy between lanes of one register is erased in an earlier round
versions: 19 to main
files: [findings/amdgcn-fast-erases-copy-between-lanes.mir]
found:
  verdict: wrong
  pass: regallocfast
  needs: fast
  tracker: none found
recognize:
  titles: 'wrong in regallocfast .*: a use reads the wrong value'
  remove: copyBetweenOwnLanes
fix: |
  CodeGen/RegAllocFast.cpp
  1718a
    MI.getOperand(0).getSubReg() == MI.getOperand(1).getSubReg() &&
