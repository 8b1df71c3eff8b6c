summary: a whole-wave spill goes to an AGPR whose disabled threads are not saved
versions: 19 to main
files: [findings/amdgcn-whole-wave-spill-into-accumulator.ll]
found:
  verdict: wrong
  pass: prologepilog
  needs: '`-O0`'
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(amdgcn\): a callee-saved register is not restored'
  sign: '\$agpr[0-9]+ should hold'
  cure: amdgpu-spill-vgpr-to-agpr=0
fix: |
  Target/AMDGPU/SIFrameLowering.cpp
  1496s/TII->isVGPRSpill(MI)/& \&\& !TII->isWWMRegSpillOpcode(MI.getOpcode())/
