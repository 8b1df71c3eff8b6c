summary: an unspillable interval is spilled, and its pieces get the first register of their class
versions: 19 to main
files: [findings/x86-pbqp-spills-unspillable.ll]
found:
  verdict: wrong
  pass: regallocpbqp
  needs: PBQP
  witness: Interpreter on AArch64, native
  tracker: none found
recognize:
  titles: 'wrong in (regallocpbqp|virtregrewriter) .*|crash in regallocpbqp .*Attempting to spill already spilled value.*'
  sign: 'pbqp\)'
  remove: crowdedFixedRegisters
fix: |
  CodeGen/RegAllocPBQP.cpp
  150a
    DenseMap<Register, unsigned> ForcedSpills;
  691a
    if (LiveInterval &Parent = LIS.getInterval(VReg); !Parent.isSpillable()) {
      if (++ForcedSpills[VRM.getOriginal(VReg)] <= 64)
        Parent.setWeight(0);
      else
        MF.getFunction().getContext().emitError("ran out of registers during register allocation");
    }
  880a
    ForcedSpills.clear();
