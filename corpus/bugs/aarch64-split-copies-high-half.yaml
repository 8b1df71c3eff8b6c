summary: a split copies the upper half of a Q register
versions: 22 to main
files: [findings/aarch64-split-copies-high-half.ll]
found:
  verdict: wrong
  pass: greedy
  needs: '`-aarch64-enable-subreg-liveness-tracking`'
  witness: Interpreter, qemu
  tracker: none found
  doubt: It needs an option that is off by default
recognize:
  titles: 'wrong in (greedy|regallocbasic|regallocpbqp|virtregrewriter) \(aarch64\).*'
  sign: '_hi = (lr-split )?COPY'
  cure: aarch64-enable-subreg-liveness-tracking=0
fix: |
  CodeGen/SplitKit.cpp
  572a
    for (unsigned Index : SubIndexes)
      if (TRI.isArtificial(TRI.getSubReg(*RC->begin(), Index)))
        return buildCopy(FromReg, ToReg, LaneBitmask::getAll(), MBB, InsertBefore, Late, RegIdx);
