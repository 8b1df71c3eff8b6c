summary: commuting an instruction to save a copy leaves an interval in two parts
versions: 19 to main
files: [findings/x86-coalescer-commute-splits.mir]
found:
  verdict: malformed
  pass: register-coalescer
  tracker: none found
recognize:
  titles: 'malformed in register-coalescer \(x86\): Multiple connected components in live interval'
  remove: copyOfCommutableResult
fix: |
  CodeGen/RegisterCoalescer.cpp
  2217a
    SmallVector<LiveInterval *, 2> Parts;
    LIS->splitSeparateComponents(LIS->getInterval(CP.isFlipped() ? CP.getDstReg() : CP.getSrcReg()), Parts);
