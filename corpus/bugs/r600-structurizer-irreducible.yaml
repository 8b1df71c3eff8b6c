summary: R600 does not run fix-irreducible first, and a back edge is lost
versions: 19 to main
files: [findings/r600-structurizer-irreducible.ll]
found:
  verdict: wrong
  pass: structurizecfg
  witness: '`lli`'
  tracker: none found
recognize:
  titles: 'wrong in structurizecfg \(r600\): a path changes in a function with an irreducible loop'
  remove: irreducibleLoop
fix: |
  Target/AMDGPU/R600TargetMachine.cpp
  23a
    #include "llvm/Transforms/Utils.h"
  134a
    addPass(createFixIrreduciblePass());
    addPass(createUnifyLoopExitsPass());
