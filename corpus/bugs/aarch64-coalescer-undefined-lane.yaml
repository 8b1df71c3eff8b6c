summary: two tuples are joined though a lane of one is overwritten while it is live
versions: 19 to 23
files: [regressions/aarch64-coalescer-undefined-lane.mir]
recognize:
  titles: 'wrong in register-coalescer .*: a use reads the wrong value|wrong in (greedy|regallocbasic|regallocpbqp|virtregrewriter) \(riscv\): an early clobber overlaps another operand'
  remove: undefinedLane
  broad: true
fix: |
  CodeGen/RegisterCoalescer.cpp
  2620s/ValidLanes =/ValidLanes |=/
