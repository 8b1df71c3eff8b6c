summary: a wide scalar load into some lanes of a tuple is made again, narrower, at the wrong offset
versions: 22 to main
files: [findings/amdgcn-narrowed-load-of-lanes.mir]
found:
  verdict: wrong
  pass: spiller
  needs: basic
  tracker: none found
recognize:
  titles: 'wrong in (spiller|greedy|regallocbasic) \(amdgcn\): a use reads the wrong value'
  sign: 'undef \$sgpr[0-9a-z_]* = S_LOAD_DWORDX[48]_IMM'
  remove: rematerializableValue
fix: |
  Target/AMDGPU/SIInstrInfo.cpp
  2558s/SubIdx != 0/& || Orig.getOperand(0).getSubReg()/
