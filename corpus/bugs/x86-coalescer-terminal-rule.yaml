summary: the terminal rule tests an empty interval for overlap
versions: 19 to 22
files: [findings/x86-coalescer-terminal-rule.mir]
upstream: pull/194771
found:
  verdict: crash
  pass: register-coalescer
  tracker: merged
recognize:
  titles: 'crash in register-coalescer .*applyTerminalRule'
  cure: terminal-rule=0
fix: |
  CodeGen/LiveInterval.cpp
  391c
    if (empty())
      return false;
