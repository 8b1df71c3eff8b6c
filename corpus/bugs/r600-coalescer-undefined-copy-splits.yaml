summary: erasing an undefined copy leaves an interval in two parts
versions: 23 to main
files: [findings/r600-coalescer-undefined-copy-splits.mir]
found:
  verdict: malformed
  pass: register-coalescer
  tracker: none found. It came with the fix of issue 204036
  doubt: Only the machine verifier objects
recognize:
  titles: 'malformed in register-coalescer .*: Multiple connected components in live interval'
  remove: undefinedCopy
