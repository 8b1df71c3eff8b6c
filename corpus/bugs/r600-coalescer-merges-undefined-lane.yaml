summary: a copy back is merged with the value of a lane that has none
versions: 19 to main
files: [findings/r600-coalescer-merges-undefined-lane.mir]
found:
  verdict: crash
  pass: register-coalescer
recognize:
  titles: 'crash in register-coalescer .*: killed in LiveRange::MergeValueNumberInto.*'
  remove: undefinedValue
