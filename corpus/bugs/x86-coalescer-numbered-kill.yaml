summary: a dead instruction becomes a KILL and keeps its debug number
versions: 19 to main
files: [findings/x86-coalescer-numbered-kill.mir]
found:
  verdict: malformed
  pass: register-coalescer
  tracker: none found
recognize:
  titles: 'malformed in .*: Metadata instruction should not have a value tracking number'
  sign: KILL
  remove: numberedInstruction
fix: |
  CodeGen/LiveRangeEdit.cpp
  316a
    MI->dropDebugNumber();
  CodeGen/VirtRegMap.cpp
  499a
    MI.dropDebugNumber();
