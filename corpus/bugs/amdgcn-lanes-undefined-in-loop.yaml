summary: the vector that holds spilled scalars is made undefined inside the loop that carries them
versions: 22
files: [findings/amdgcn-lanes-undefined-in-loop.mir]
upstream: pull/186348
found:
  verdict: wrong
  pass: si-lower-sgpr-spills
  tracker: merged
recognize:
  titles: 'wrong in (si-lower-sgpr-spills|greedy|regallocbasic) \(amdgcn\): .*'
  sign: 'SI_RESTORE_S32_FROM_VGPR.*= IMPLICIT_DEF'
  remove: undefinedValue
fix: |
  Target/AMDGPU/SILowerSGPRSpills.cpp
  494a
    if (InsertPt->getParent() != &MF.front())
      InsertPt = MF.front().begin();
