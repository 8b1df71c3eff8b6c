summary: a replaced IMPLICIT_DEF of one lane ends the life of the others
versions: 19 to main
files: [findings/aarch64-coalescer-erased-undefined-lane.mir]
found:
  verdict: wrong
  pass: register-coalescer
  witness: Interpreter
  tracker: none found
recognize:
  titles: 'wrong in register-coalescer .*: (a use reads the wrong value|a flag says that a needed value is undefined)'
  remove: undefinedLaneWrittenAgain
fix: |
  CodeGen/RegisterCoalescer.cpp
  3141a
    if (OtherV.RedefVNI)
      OtherV.ErasableImplicitDef = false;
