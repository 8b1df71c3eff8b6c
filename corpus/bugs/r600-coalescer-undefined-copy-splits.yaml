summary: erasing an undefined copy into a lane leaves an interval in two parts
versions: 23 to main
files: [findings/r600-coalescer-undefined-copy-splits.mir]
found:
  verdict: malformed
  pass: register-coalescer
recognize:
  titles: 'malformed in register-coalescer .*: Multiple connected components in live interval'
  remove: undefinedCopy
