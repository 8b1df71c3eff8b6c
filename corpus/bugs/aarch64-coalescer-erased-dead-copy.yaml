summary: a dead copy into a lane is erased, and its live segment stays
versions: 19 to main
files: [findings/aarch64-coalescer-erased-dead-copy.mir]
upstream: issues/84815
found:
  verdict: crash
  pass: register-coalescer
  from-ir: 'in the report, with `-disable-machine-dce`'
  tracker: open
recognize:
  titles: 'malformed in register-coalescer .*: Live segment doesn''t end at a valid instruction|crash in greedy .*: killed in SplitEditor::splitSingleBlock.*'
  remove: deadCopyOfLane
fix: |
  CodeGen/RegisterCoalescer.cpp
  3723a
    for (LiveInterval *LI : {&LHS, &RHS})
      for (VNInfo *VNI : LI->valnos)
        if (!VNI->isUnused() && !VNI->isPHIDef() && LI->Query(VNI->def).isDeadDef()) {
          MachineInstr *Def = LIS->getInstructionFromIndex(VNI->def);
          ShrinkMainRange |= Def->isImplicitDef() || CP.isCoalescable(Def);
        }
