summary: the spill is left out after an IMPLICIT_DEF of only one lane
versions: 19 to main
files: [findings/aarch64-fast-undefined-lane-skips-spill.mir]
found:
  verdict: wrong
  pass: regallocfast
  needs: '`-O0`'
  witness: Interpreter
  tracker: none found
recognize:
  titles: 'wrong in regallocfast .*: a use reads the wrong value'
  remove: undefinedLane
fix: |
  CodeGen/RegAllocFast.cpp
  1121s/!MI.isImplicitDef()/& || MO.readsReg()/
