summary: a copy back is erased, though the copy forth had an undefined source
versions: 19 to main
files: [findings/amdgcn-propagation-erases-undefined-copy.mir]
found:
  verdict: malformed
  pass: machine-cp
  same-as: x86-propagation-revives-undefined-copy
recognize:
  titles: 'malformed in machine-cp .*: Using an undefined physical register'
  remove: copyOfUndefinedLanes
