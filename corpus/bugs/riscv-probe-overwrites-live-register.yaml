summary: a shrink-wrapped prologue probes the stack with t1 and t2, though they are live
versions: 22 to 23
files: [findings/riscv-probe-overwrites-live-register.ll]
upstream: pull/210992
found:
  verdict: wrong
  pass: prologepilog
  tracker: merged
recognize:
  titles: 'wrong in prologepilog \(riscv\): a use reads the wrong value'
  sign: '\$x[67] = frame-setup'
  cure: enable-shrink-wrap=0
fix: |
  Target/RISCV/RISCVFrameLowering.cpp
  2337a
    if (STI.getTargetLowering()->hasInlineStackProbe(*MF)) {
      RegScavenger Live;
      Live.enterBasicBlock(*TmpMBB);
      if (Live.isRegUsed(RISCV::X6) || Live.isRegUsed(RISCV::X7))
        return false;
    }
