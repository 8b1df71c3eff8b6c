summary: gathering two registers into a pair overwrites one before it is read
versions: 22 to main
files: [regressions/aarch64-sme2-tuple-swap.ll]
recognize:
  titles: 'wrong in aarch64-expand-pseudo .*'
  sign: "= ORR_ZZZ [^\n]*\n *overwritten here[^\n]*\n[^\n]*= ORR_ZZZ "
fix: |
  Target/AArch64/SMEPeepholeOpt.cpp
  285a
    MIB->getOperand(0).setIsEarlyClobber();
