summary: a vsetvli is erased, and its dead result stays in the live interval
versions: 19 to main
files: [findings/riscv-vsetvli-erased-keeps-value.mir]
found:
  verdict: crash
  pass: riscv-insert-vsetvli
  tracker: none found
recognize:
  titles: 'crash in (greedy|regallocbasic|regallocpbqp) \(riscv\): killed in VirtRegAuxInfo::.*|crash in riscv-insert-vsetvli .*: killed in MachineInstr::addRegisterDead.*|malformed in riscv-insert-vsetvli .*: No instruction at VNInfo def index'
  remove: deadLength
fix: |
  Target/RISCV/RISCVInsertVSETVLI.cpp
  836a
    if (Register Result = MI.getOperand(0).getReg(); LIS && Result.isVirtual())
      LIS->removeVRegDefAt(LIS->getInterval(Result), LIS->getInstructionIndex(MI).getRegSlot());
