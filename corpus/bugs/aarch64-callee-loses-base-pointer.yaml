summary: the base pointer is used after a call whose convention does not keep it
versions: 19 to main
files: [findings/aarch64-callee-loses-base-pointer.ll]
found:
  verdict: wrong
  pass: prologepilog
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(aarch64\).*'
  remove: calleeThatLosesBasePointer
