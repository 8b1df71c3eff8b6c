summary: the restore of a callee-saved scalar is marked dead, and the scheduler moves it above another write
versions: 19 to main
files: [findings/amdgcn-fast-calls-restore-dead.mir]
found:
  verdict: wrong
  pass: regallocfast
  needs: fast
  tracker: none found
recognize:
  titles: 'wrong in postmisched \(amdgcn\): a callee-saved register is not restored'
  sign: "holds the result of [^\n]*dead \\$sgpr"
  cure: enable-post-misched=0
fix: |
  CodeGen/RegAllocFast.cpp
  1517s/!displacedAny/& \&\& !(MBB->isReturnBlock() \&\& RegClassInfo.getLastCalleeSavedAlias(Reg))/
