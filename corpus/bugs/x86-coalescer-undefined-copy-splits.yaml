summary: erasing an undefined copy leaves an interval in two parts
versions: 19 to main
files: [findings/x86-coalescer-undefined-copy-splits.mir]
found:
  verdict: malformed
  pass: register-coalescer
recognize:
  titles: 'malformed in register-coalescer .*: Multiple connected components in live interval'
  remove: undefinedCopy
