summary: only the tied one of two undefined reads of a register is renamed
versions: 19 to 23
files: [findings/x86-two-address-undefined-reads.mir]
upstream: pull/222832
found:
  verdict: wrong
  pass: twoaddressinstruction
  from-ir: known, but not kept as a file
  witness: Interpreter, native
  tracker: merged
recognize:
  titles: 'wrong in twoaddressinstruction .*'
  remove: twoUndefinedReads
fix: |
  CodeGen/TwoAddressInstructionPass.cpp
  1538a
    if (!SrcMO.getSubReg() && !DstMO.isEarlyClobber())
      for (MachineOperand &MO : MI->all_uses())
        if (MO.getReg() == SrcReg && MO.isUndef() && !MO.isTied())
          MO.setReg(DstReg);
