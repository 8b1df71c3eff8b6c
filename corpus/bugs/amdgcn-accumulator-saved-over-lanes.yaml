summary: a callee-saved AGPR is saved in the VGPR whose lanes hold the caller's frame pointer
versions: 19 to main
files: [findings/amdgcn-accumulator-saved-over-lanes.ll]
found:
  verdict: wrong
  pass: prologepilog
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(amdgcn\): a callee-saved register is not restored'
  sign: '\$sgpr[0-9]+ should hold.*V_ACCVGPR_READ'
  cure: amdgpu-spill-vgpr-to-agpr=0
fix: |
  Target/AMDGPU/SIMachineFunctionInfo.cpp
  544a
    for (Register Reg : SpillPhysVGPRs)
      OtherUsedRegs.set(Reg);
