summary: an instruction is commuted though a later write of one lane reads its result
versions: 19 to 23
files: [regressions/x86-coalescer-commute-partial-def.mir]
recognize:
  titles: 'wrong in (register-coalescer|(greedy|regallocbasic|regallocpbqp|virtregrewriter)) \(x86\): (a use reads the wrong value|two live values share a register)'
  remove: laneOfCommutedResult
fix: |
  CodeGen/RegisterCoalescer.cpp
  901a
    for (MachineOperand &MO : MRI->def_operands(IntA.reg()))
      if (MO.readsReg() && IntA.getVNInfoAt(LIS->getInstructionIndex(*MO.getParent())) == AValNo)
        return {false, false};
