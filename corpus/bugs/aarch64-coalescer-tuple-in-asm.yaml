summary: an assignment exists for crowded inline assembly, and LLVM does not find it
versions: 19 to main
files: [findings/aarch64-coalescer-tuple-in-asm.ll]
found:
  verdict: gave-up
  pass: register-coalescer
  tracker: none found
  doubt: The error is false, but LLVM's allocators do not promise to find every assignment
recognize:
  titles: 'gave-up in .*|crash in regallocfast .*(no reload in start block|tied op should be allocated).*'
  remove: crowdedAssembly
  broad: true
