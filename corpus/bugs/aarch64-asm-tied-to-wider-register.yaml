summary: a 32-bit input that is tied to a named X register becomes a read of the flags
versions: 19 to 22
files: [findings/aarch64-asm-tied-to-wider-register.ll]
upstream: issues/58384
found:
  verdict: wrong
  pass: irtranslator
  needs: 'GlobalISel, as at `-O0`'
  tracker: open, though pull request 176594 has fixed it
recognize:
  titles: 'wrong in .* \(aarch64\): (a use reads the wrong value|a register is outside its class)'
  sign: '= MRS 55824'
fix: |
  CodeGen/GlobalISel/InlineAsmLowering.cpp
  414s/if (Def.isVirtual()) //
  415s/MRI->getRegClass(Def)/Def.isVirtual() ? & : TRI->getMinimalPhysRegClass(Def)/
