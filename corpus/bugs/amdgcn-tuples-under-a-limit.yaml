summary: with few registers, LLVM finds no room for all of each tuple that an instruction names
versions: 19 to main
files: [findings/amdgcn-tuples-under-a-limit.mir]
upstream: pull/175002
found:
  verdict: gave-up
  pass: spiller
  doubt: The error is false, but LLVM's allocators do not promise to find every assignment
  tracker: open
recognize:
  titles: 'gave-up in .* \(amdgcn\).*'
  remove: tuplesUnderALimit
  cure: stress-regalloc=0
  broad: true
