summary: a call is taken to keep a register whose low half passes an argument
versions: 19 to main
files: [findings/x86-argument-register-kept.ll]
upstream: issues/225057
found:
  verdict: wrong
  pass: x86-isel
  needs: '`regcall`'
  tracker: open
recognize:
  titles: 'wrong in .* \(x86\): (a use reads the wrong value|a value is live across a call that clobbers it)'
  sign: 'CALL64.*implicit (killed )?\$r1[2-5][dwb]'
fix: |
  Target/X86/X86ISelLoweringCall.cpp
  1132s/subregs_inclusive/sub_and_superregs_inclusive/
  2654s/subregs_inclusive/sub_and_superregs_inclusive/
