summary: a reload follows a callee that pops, before the stack pointer is moved back
versions: 19 to main
files: [findings/aarch64-reload-before-stack-is-restored.ll]
upstream: issues/60972
found:
  verdict: wrong
  pass: prologepilog
  needs: '`-O0`, though greedy shows it too'
  tracker: closed, and only like this one
recognize:
  titles: 'wrong in prologepilog \(aarch64\): a (use reads the wrong value|slot is addressed from both sides .*)'
  remove: calleeThatPops
fix: |
  Target/AArch64/AArch64FrameLowering.cpp
  710a
    MachineBasicBlock::iterator AfterCall = I;
    while (AfterCall != MBB.begin() && !std::prev(AfterCall)->isCall())
      --AfterCall;
  711s/MBB, I,/MBB, AfterCall,/
