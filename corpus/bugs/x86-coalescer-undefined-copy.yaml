summary: after an undefined copy is erased, a write of one lane lacks its undef flag
versions: 19 to 22
files: [findings/x86-coalescer-undefined-copy.mir]
upstream: issues/204036
found:
  verdict: malformed
  pass: register-coalescer
  tracker: closed
recognize:
  titles: 'malformed in register-coalescer .*: No live segment at use|crash in register-coalescer .*Instruction is reading nonexistent value.*'
  remove: undefinedValue
fix: |
  CodeGen/RegisterCoalescer.cpp
  1839s/MO.isDef()/& \&\& !MO.getSubReg()/
  1843a
    if (MO.isDef())
      UseMask = ~UseMask;
  1871s/LIS->//
