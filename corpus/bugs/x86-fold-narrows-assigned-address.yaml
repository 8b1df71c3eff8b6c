summary: a load is folded into an instruction that cannot encode the register already assigned to its address
versions: 22 to main
files: [findings/x86-fold-narrows-assigned-address.mir]
found:
  verdict: wrong
  pass: regallocbasic
  needs: APX
  tracker: none found
recognize:
  titles: 'wrong in (greedy|regallocbasic|regallocpbqp|virtregrewriter) \(x86\): a register is outside its class'
  sign: 'is not in GR64_NOREX2'
  remove: rematerializableValue
fix: |
  Target/X86/X86InstrInfo.cpp
  8137a
    if (LIS && Subtarget.hasEGPR())
      return nullptr;
