summary: a shrink-wrapped prologue probes the stack with r11, though it is live
versions: 19 to main
files: [findings/x86-probe-overwrites-live-register.ll]
found:
  verdict: wrong
  pass: prologepilog
  witness: Native
  tracker: none found. Issue 198699 was the same on RISC-V
recognize:
  titles: 'wrong in prologepilog \(x86\): a use reads the wrong value'
  sign: '\$r11d? = frame-setup'
  cure: enable-shrink-wrap=0
fix: |
  Target/X86/X86FrameLowering.cpp
  3909a
    if (STI.getTargetLowering()->hasInlineStackProbe(MF))
      for (const auto &Live : MBB.liveins())
        if (TRI->regsOverlap(Live.PhysReg, X86::R11))
          return false;
