summary: nothing keeps the source of a masked operation out of v0
versions: 19 to main
files: [findings/riscv-source-overlaps-mask.ll]
upstream: issues/80099
found:
  verdict: wrong
  pass: greedy
  tracker: 'open. Pull request 170070 mends `vmerge` alone'
  doubt: The encoding is reserved, and a machine may still do what was meant
recognize:
  titles: 'wrong in .* \(riscv\): the subtarget has no such instruction'
  sign: "(_MASK|PseudoVADC_)[^\n]*\n[^\n]*overlaps the mask"
fix: |
  Target/RISCV/RISCVVMV0Elimination.cpp
  142a
    for (MachineOperand &Source : MI.explicit_uses())
      if (Source.isReg() && Source.getReg().isVirtual())
        for (auto *NoV0 : {&RISCV::VRNoV0RegClass, &RISCV::VRM2NoV0RegClass, &RISCV::VRM4NoV0RegClass, &RISCV::VRM8NoV0RegClass})
          MRI.constrainRegClass(Source.getReg(), NoV0);
  CodeGen/MachineCopyPropagation.cpp
  837a
    if (TII->getName(MI.getOpcode()).contains("_MASK") && MI.readsRegister(ForwardedReg, TRI))
      continue;
