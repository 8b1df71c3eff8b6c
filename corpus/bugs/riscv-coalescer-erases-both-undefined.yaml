summary: a join erases the IMPLICIT_DEFs of both registers, though one is read
versions: 22 to main
files: [findings/riscv-coalescer-erases-both-undefined.mir]
found:
  verdict: crash
  pass: register-coalescer
  tracker: none found
recognize:
  titles: 'crash in register-coalescer .*: killed in JoinVals::(pruneSubRegValues|computeAssignment).*|crash in machine-scheduler .*: killed in ScheduleDAGMILive::updatePressureDiffs.*|malformed in (register-coalescer|machine-scheduler|greedy|regallocbasic|regallocpbqp|virtregrewriter|riscv-.*|rename-.*) \(riscv\): (No live segment at use|Using an undefined physical register)'
  remove: undefinedValue
fix: |
  CodeGen/RegisterCoalescer.cpp
  2997i
    if (DefMI->isImplicitDef())
      OtherV.ErasableImplicitDef = false;
