summary: a piece of a split whole-wave value gets an AGPR that a later round gives out again
versions: 19 to 23
files: [findings/amdgcn-whole-wave-copy-into-accumulator.mir]
upstream: pull/223278
found:
  verdict: wrong
  pass: virtregrewriter
  tracker: open
recognize:
  titles: 'wrong in (greedy|virtregrewriter) \(amdgcn\): .*'
  sign: "\\$agpr[0-9]+ = COPY [a-z ]*\\$vgpr[0-9]+\n *overwritten here.*SI_SPILL_S32_TO_VGPR"
  cure: wwm-regalloc=basic
fix: |
  Target/AMDGPU/SIRegisterInfo.cpp
  728a
    for (MCPhysReg Reg : AMDGPU::AGPR_32RegClass)
      reserveRegisterTuples(Reserved, Reg);
