summary: a reload into a reserved register is hoisted out of a block that may not run
versions: 19 to main
files: [findings/aarch64-licm-hoists-reserved-write.mir]
found:
  verdict: wrong
  pass: machinelicm
  tracker: none found
  doubt: LLVM may not promise to keep the place of a write to a reserved register
recognize:
  titles: 'wrong in machinelicm \(aarch64\): a use reads the wrong value'
  sign: '\$x18'
fix: |
  CodeGen/MachineLICM.cpp
  581s/!RuledOut/& \&\& !MRI->isReserved(Def)/
