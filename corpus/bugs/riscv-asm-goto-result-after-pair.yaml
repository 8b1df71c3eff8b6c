summary: at the label of an asm goto, a result is traced to the wrong register if it follows a pair or needs a conversion
versions: 22 to main
files: [findings/riscv-asm-goto-result-after-pair.ll, findings/riscv-asm-goto-converted-result.ll]
upstream: issues/143795
found:
  verdict: crash
  pass: riscv-isel
  tracker: open, for the conversion. Pull request 219792 rewrites that code
recognize:
  titles: '(crash|wrong) in .* \(riscv\): (killed in RISCVInstrInfo::copyPhysRegVector.*|a use reads the wrong value)'
  sign: 'copyPhysRegVector|\$[fx][0-9]+(_[dfh])? = COPY \$x[0-9]+_x'
  broad: true
with-fix: riscv-vsetvli-missing-in-landing-pad
fix: |
  CodeGen/SelectionDAG/SelectionDAGBuilder.cpp
  12896a
    while (Reg.isVirtual() && !MRI.def_begin(Reg)->getParent()->isInlineAsm())
      Reg = find_if(MRI.def_begin(Reg)->getParent()->all_uses(), [](auto &MO) { return MO.getReg().isValid(); })->getReg();
    return Reg;
  12957a
    unsigned Next = InitialDef.id() + TLI.getNumRegisters(*DAG.getContext(), T.ConstraintVT);
  12964a
    InitialDef = std::max(InitialDef.id(), Next);
