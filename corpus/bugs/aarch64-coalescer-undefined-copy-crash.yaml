summary: the coalescer dies as it erases a dead, undefined copy
versions: 19 to 22
files: [findings/aarch64-coalescer-undefined-copy-crash.mir]
found:
  verdict: crash
  pass: register-coalescer
    same-as: x86-coalescer-undefined-copy

recognize:
  titles: 'crash in register-coalescer .*: killed in LiveIntervals::shrinkToUses.*|crash in register-coalescer .*There should be at least one conflict.*'
  remove: undefinedValue
