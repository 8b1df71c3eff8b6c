summary: a reload is folded by commuting a complex multiplication that passes lanes through
versions: 19 to main
files: [regressions/x86-commuted-upper-lanes.ll]
recognize:
  titles: 'wrong in (greedy|regallocbasic|regallocpbqp|virtregrewriter) \(x86\): a use reads the wrong value'
  sign: 'VF(MUL|MADD)CSHZ'
  cure: disable-spill-fusing=1
fix: |
  Target/X86/X86InstrInfo.cpp
  2812a
    if (StringRef Name = getName(MI.getOpcode()); Name.starts_with("VFMULCSH") || Name.starts_with("VFMADDCSH"))
      return false;
