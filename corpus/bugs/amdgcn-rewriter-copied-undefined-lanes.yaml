summary: a read of lanes that a copy has left undefined gets no flag when the copy is erased
versions: 19 to main
files: [findings/amdgcn-rewriter-copied-undefined-lanes.mir]
found:
  verdict: malformed
  pass: virtregrewriter
  needs: '`-join-liveintervals=0`'
  tracker: none found
recognize:
  titles: 'malformed in virtregrewriter \(amdgcn\): Using an undefined physical register'
  remove: undefinedValue
fix: |
  CodeGen/VirtRegMap.cpp
  497a
    bool HasLanes = MRI->subRegLivenessEnabled() && TRI->getMinimalPhysRegClass(DstReg)->HasDisjunctSubRegs;
  498s/MI.getNumOperands() > 2/& || HasLanes/
