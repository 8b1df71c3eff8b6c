summary: a label reuses what is computed behind its asm goto
versions: 19 to main
files: [findings/aarch64-cse-across-asm-goto.ll]
found:
  verdict: wrong
  pass: machine-cse
  needs: a big-endian target
  tracker: none found
recognize:
  titles: 'wrong in (phi-node-elimination|twoaddressinstruction|register-coalescer) \(aarch64\): a use reads the wrong value'
  sign: INLINEASM_BR
  remove: resultOfJump
fix: |
  CodeGen/MachineCSE.cpp
  404a
    if (MI->getParent()->mayHaveInlineAsmBr())
      for (const MachineInstr &Earlier : make_range(MI->getParent()->instr_begin(), MI->getIterator()))
        if (Earlier.getOpcode() == TargetOpcode::INLINEASM_BR)
          return false;
