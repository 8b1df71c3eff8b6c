summary: the epilogue restores rax over the address of a result in memory
versions: 19 to main
files: [findings/x86-preserved-result-address-restored.ll]
found:
  verdict: wrong
  pass: x86-isel
  tracker: none found
  doubt: LLVM does so on purpose, and its own callers do not read the address
recognize:
  titles: 'wrong in prologepilog \(x86\): a use reads the wrong value'
  sign: 'RET 0, \$rax.*\$rax = frame-destroy POP'
fix: |
  Target/X86/X86ISelLoweringCall.cpp
  922s/CallConv != CallingConv::PreserveAll/true/
  923s/CallConv != CallingConv::PreserveMost/true/
