summary: the operands of a waterfall loop are called dead, though the threads that wait need them
versions: 19 to main
files: [findings/amdgcn-waterfall-needs-coalescing.mir]
found:
  verdict: wrong
  pass: si-opt-vgpr-liverange
  needs: '`-join-liveintervals=0`'
  doubt: It needs an option that is off by default
  tracker: none found
recognize:
  titles: 'wrong in (greedy|regallocbasic|virtregrewriter) \(amdgcn\): a (use reads the wrong value|value is moved .*)'
  remove: waterfall
fix: |
  Target/AMDGPU/SIOptimizeVGPRLiveRange.cpp
  727s/optimize.*/(void)Reg;/
