summary: an argument is reloaded into its narrow class, which the other arguments fill
versions: 19 to main
files: [findings/riscv-narrow-class-as-argument.ll]
found:
  verdict: gave-up
  pass: spiller
  doubt: The error is false, but LLVM's allocators do not promise to find every assignment
  tracker: none found
recognize:
  titles: 'gave-up in .* \(riscv\).*'
  remove: argumentOutsideNarrowClass
