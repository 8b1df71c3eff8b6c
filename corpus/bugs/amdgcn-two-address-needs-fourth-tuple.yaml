summary: a matrix product gets a third address, and no room is left for its result
versions: 19 to main
files: [findings/amdgcn-two-address-needs-fourth-tuple.mir]
found:
  verdict: gave-up
  pass: twoaddressinstruction
  doubt: The error is false, but LLVM's allocators do not promise to find every assignment
  tracker: none found
recognize:
  titles: 'gave-up in twoaddressinstruction \(amdgcn\).*'
  remove: tuplesUnderALimit
  cure: stress-regalloc=0
