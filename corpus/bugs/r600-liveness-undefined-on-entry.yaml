summary: a block that makes a lane undefined is taken to be entered with it undefined
versions: 19 to main
files: [findings/r600-liveness-undefined-on-entry.mir]
found:
  verdict: wrong
  pass: liveintervals
  tracker: none found
recognize:
  titles: 'wrong in (register-coalescer|rename-independent-subregs|(greedy|regallocbasic|regallocpbqp|virtregrewriter)) \(r600\): a use reads the wrong value'
  remove: laneRedefiningWhole
fix: |
  CodeGen/LiveRangeCalc.cpp
  174d
