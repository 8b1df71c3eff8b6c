summary: at the label of an asm goto, the result after a pair is read from the pair
versions: 22 to main
files: [findings/riscv-asm-goto-result-after-pair.ll]
found:
  verdict: crash
  pass: riscv-isel
  tracker: none found. The open pull request 219792 rewrites that code
recognize:
  titles: '(crash|wrong) in .* \(riscv\): (killed in RISCVInstrInfo::copyPhysRegVector.*|a use reads the wrong value)'
  sign: 'copyPhysRegVector|\$[fx][0-9]+(_[dfh])? = COPY \$x[0-9]+_x'
  broad: true
fix: |
  CodeGen/SelectionDAG/SelectionDAGBuilder.cpp
  12957a
    unsigned Next = InitialDef.id() + TLI.getNumRegisters(*DAG.getContext(), T.ConstraintVT);
  12964a
    InitialDef = std::max(InitialDef.id(), Next);
