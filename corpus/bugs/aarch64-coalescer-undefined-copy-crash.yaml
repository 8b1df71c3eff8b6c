summary: the coalescer dies as it erases a dead, undefined copy
versions: 19 to 22
files: [findings/aarch64-coalescer-undefined-copy-crash.mir]
upstream: issues/204036
found:
  verdict: crash
  pass: register-coalescer
  doubt: Its cause was not traced. The fix of `x86-coalescer-undefined-copy` does not cure it, though the report may be the same
  tracker: closed, and perhaps the same
recognize:
  titles: 'crash in register-coalescer .*: killed in LiveIntervals::shrinkToUses.*|crash in register-coalescer .*There should be at least one conflict.*'
  remove: undefinedValue
