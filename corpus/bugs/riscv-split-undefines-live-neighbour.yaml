summary: a split defines all of a tuple as undefined, though some of its registers hold another value
versions: 19 to main
files: [findings/riscv-split-undefines-live-neighbour.mir]
found:
  verdict: wrong
  pass: greedy
  tracker: none found
recognize:
  titles: 'wrong in (greedy|virtregrewriter) .*: a flag says that a needed value is undefined|wrong in virtregrewriter \(riscv\): a use reads the wrong value'
  sign: "= IMPLICIT_DEF\n *overwritten here|introduced by virtregrewriter"
  remove: laneWrittenAlone
fix: |
  CodeGen/SplitKit.cpp
  669a
    SmallVector<unsigned, 8> Lanes;
    if (LI->hasSubRanges() && TRI.getCoveringSubRegIndexes(MRI.getRegClass(Reg), LI->subrange_begin()->LaneMask, Lanes)) {
      ImplicitDef->getOperand(0).setSubReg(Lanes.front());
      ImplicitDef->getOperand(0).setIsUndef();
    }
