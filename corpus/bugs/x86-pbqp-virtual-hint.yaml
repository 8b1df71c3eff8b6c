summary: an empty interval is assigned its hint, which is a virtual register
versions: 19 to main
files: [findings/x86-pbqp-virtual-hint.mir]
found:
  verdict: crash
  pass: regallocpbqp
  needs: PBQP
  tracker: none found
recognize:
  titles: 'crash in virtregrewriter .*'
  sign: 'pbqp\)'
  remove: undefinedOrDeadCopy
fix: |
  CodeGen/RegAllocPBQP.cpp
  763s/PReg == 0/!PReg.isPhysical()/
