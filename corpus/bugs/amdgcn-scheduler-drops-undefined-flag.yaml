summary: without pressure tracking, the scheduler drops the undef flag of a register's first lane
versions: 19 to main
files: [findings/amdgcn-scheduler-drops-undefined-flag.mir]
found:
  verdict: malformed
  pass: machine-scheduler
  needs: '`-misched-regpressure=0`'
  doubt: It needs an option that is off by default
  tracker: none found
recognize:
  titles: '(crash|malformed) in (machine-scheduler|greedy|regallocbasic|virtregrewriter) \(amdgcn\).*'
  cure: misched-regpressure=1
  broad: true
with-fix: amdgcn-rewriter-copied-undefined-lanes
fix: |
  Target/AMDGPU/GCNSchedStrategy.cpp
  1796s/false/Op.isUndef() \&\& !DAG.ShouldTrackLaneMasks/
