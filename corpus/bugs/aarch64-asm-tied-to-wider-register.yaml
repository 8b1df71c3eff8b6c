summary: a 32-bit input that is tied to a named X register becomes a read of the flags
versions: 19 to 22
files: [findings/aarch64-asm-tied-to-wider-register.ll]
found:
  verdict: wrong
  pass: irtranslator
  needs: 'GlobalISel, as at `-O0`'
recognize:
  titles: 'wrong in postrapseudos \(aarch64\): a use reads the wrong value'
  sign: '= MRS 55824'
