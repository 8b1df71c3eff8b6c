summary: a 32-bit result is joined with all of a reserved register
versions: 22 to main
files: [findings/aarch64-coalescer-half-into-reserved.mir]
found:
  verdict: malformed
  pass: register-coalescer
  needs: A reserved register
  tracker: none found
recognize:
  titles: 'malformed in register-coalescer .*: Defining instruction does not modify register'
  sign: '\$w18'
  remove: copyIntoReserved
fix: |
  CodeGen/RegisterCoalescer.cpp
  2388a
    if (MRI->def_begin(SrcReg)->getSubReg())
      return false;
