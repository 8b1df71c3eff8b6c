summary: the sub-register index of an input is dropped
versions: 19 to main
files: [findings/r600-merge-subregister-input.ll]
found:
  verdict: wrong
  pass: vec-merger
  tracker: none found
  doubt: No execution shows the harm. It is read from the output
recognize:
  titles: 'wrong in vec-merger \(r600\): a channel loses an input that is a sub-register|malformed in vec-merger \(r600\): INSERT_SUBREG expected inserted value .*'
  remove: partAsInputOfVector
fix: |
  Target/AMDGPU/R600OptimizeVectorRegisters.cpp
  339a
    if (any_of(MI.all_uses(), [](const MachineOperand &MO) { return MO.getSubReg(); }))
      continue;
