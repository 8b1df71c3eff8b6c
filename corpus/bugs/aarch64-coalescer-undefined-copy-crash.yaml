summary: the coalescer dies as it erases a dead, undefined copy
versions: 19 to 22
files: [findings/aarch64-coalescer-undefined-copy-crash.mir]
found:
  verdict: crash
  pass: register-coalescer
  doubt: Its cause was not traced, and may be that of another row
recognize:
  titles: 'crash in register-coalescer .*: killed in LiveIntervals::shrinkToUses.*|crash in register-coalescer .*There should be at least one conflict.*'
  remove: undefinedValue
