summary: a value is not reloaded if its register is one that the unwinder or an asm goto writes
versions: 19 to main
files: [findings/x86-fast-landing-pad-live-in.ll]
upstream: issues/216477
found:
  verdict: wrong
  pass: regallocfast
  needs: fast
  witness: Native
  tracker: open
recognize:
  titles: 'wrong in regallocfast .*: a use reads the wrong value'
  sign: entered by unwinding|INLINEASM_BR|holds no defined value
  remove: liveInOfLandingPad
fix: |
  CodeGen/RegAllocFast.cpp
  725s/regLiveIn/& \&\& !MBB.isEHPad() \&\& !MBB.isInlineAsmBrIndirectTarget()/
