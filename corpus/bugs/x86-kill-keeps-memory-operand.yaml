summary: a dead instruction becomes a KILL and keeps its memory operand
versions: 19
files: [regressions/x86-kill-keeps-memory-operand.mir]
recognize:
  titles: 'malformed in .*: Missing mayLoad flag'
  sign: ' KILL '
