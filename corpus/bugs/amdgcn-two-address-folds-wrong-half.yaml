summary: the low half of a constant is folded where the high half is read
versions: 19 to 23
files: [findings/amdgcn-two-address-folds-wrong-half.mir]
upstream: pull/219522
found:
  verdict: wrong
  pass: twoaddressinstruction
  tracker: merged, and probably the fix
recognize:
  titles: 'wrong in twoaddressinstruction \(amdgcn\): a use reads the wrong value'
  remove: partInAccumulation
fix: |
  Target/AMDGPU/SIInstrInfo.cpp
  4028s/!MO->isReg()/& || MO->getSubReg()/
