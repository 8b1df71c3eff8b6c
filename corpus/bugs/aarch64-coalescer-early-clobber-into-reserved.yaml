summary: an early clobber is joined with a reserved register, and gets the slot of a plain result
versions: 19 to 23
files: [findings/aarch64-coalescer-early-clobber-into-reserved.mir]
found:
  verdict: malformed
  pass: register-coalescer
  needs: A reserved register
recognize:
  titles: 'malformed in register-coalescer .*: Early clobber def must be at an early-clobber slot'
  remove: copyIntoReserved
fix: |
  CodeGen/RegisterCoalescer.cpp
  2388a
    if (MRI->def_begin(SrcReg)->isEarlyClobber())
      return false;
