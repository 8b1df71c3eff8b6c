summary: an instruction is hoisted with the undef flag of only one arm
versions: 19 to 22
files: [regressions/x86-branch-folder-hoists-undef-read.mir]
recognize:
  titles: 'wrong in branch-folder .*: a use reads the wrong value'
  sign: 'undef \$'
  remove: undefinedPhysicalRead
fix: |
  CodeGen/BranchFolding.cpp
  2153a
    for (auto [Kept, Dropped] : zip(TI->operands(), FI->operands()))
      if (Kept.isReg() && Kept.isUse() && !Dropped.isUndef())
        Kept.setIsUndef(false);
