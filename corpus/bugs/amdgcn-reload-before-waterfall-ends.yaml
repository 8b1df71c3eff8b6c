summary: a reload after a waterfall loop runs before the mask is restored, with no thread enabled
versions: 22
files: [findings/amdgcn-reload-before-waterfall-ends.ll]
found:
  verdict: wrong
  pass: greedy
  needs: GlobalISel
  tracker: none found
recognize:
  titles: 'wrong in (spiller|greedy|regallocbasic) \(amdgcn\): a use reads the wrong value'
  sign: "holds no defined value\n[^\n]*SI_CALL[^\n]*\n *overwritten here"
  cure: global-isel=0
fix: |
  Target/AMDGPU/AMDGPURegisterBankInfo.cpp
  959s/MovTermOpc/MovOpc/
