summary: a join leaves an interval in two parts at the write of a lane
versions: 19 to main
files: [findings/r600-coalescer-disconnected-interval.mir]
upstream: pull/191141
found:
  verdict: malformed
  pass: register-coalescer
  tracker: open, and probably the same
recognize:
  titles: 'malformed in register-coalescer .*: Multiple connected components in live interval'
  remove: laneWrittenOverDeadOnes
  broad: true
fix: |
  CodeGen/RegisterCoalescer.cpp
  2288a
    SmallVector<LiveInterval *, 2> Parts;
    LIS->splitSeparateComponents(LI, Parts);
