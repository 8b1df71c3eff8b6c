summary: a joined, undefined value stays live up to a write that does not read it
versions: 19 to main
files: [findings/riscv-coalescer-undefined-until-write.mir]
found:
  verdict: malformed
  pass: register-coalescer
  tracker: none found
recognize:
  titles: 'malformed in register-coalescer .*: Instruction ending live segment doesn''t read the register'
  remove: undefinedCopy
fix: |
  CodeGen/RegisterCoalescer.cpp
  3863a
    for (SlotIndex End : EndPoints)
      if (MachineInstr *MI = LIS->getInstructionFromIndex(End))
        ShrinkMainRange |= !MI->readsVirtualRegister(LHS.reg()) && !MI->readsVirtualRegister(RHS.reg());
