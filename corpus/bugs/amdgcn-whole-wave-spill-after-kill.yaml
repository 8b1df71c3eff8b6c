summary: a whole-wave spill is hoisted to just after the copy that ends its register's life
versions: 22
files: [findings/amdgcn-whole-wave-spill-after-kill.mir]
upstream: pull/193880
found:
  verdict: wrong
  pass: spiller
  tracker: merged
recognize:
  titles: 'wrong in (greedy|virtregrewriter) \(amdgcn\): .*'
  cure: wwm-regalloc=basic
  broad: true
fix: |
  CodeGen/InlineSpiller.cpp
  472a
    if (SrcVNI->isPHIDef() && (MII == MBB->end() || Idx < LIS.getInstructionIndex(*MII)))
      MII = CopyMI;
