summary: removing a copy of a register to itself makes live lanes undefined
versions: 19 to main
files: [findings/r600-coalescer-identity-copy.mir]
found:
  verdict: wrong
  pass: register-coalescer
  witness: Interpreter
  tracker: none found
recognize:
  titles: 'wrong in (register-coalescer .*|(rename-independent-subregs|machine-scheduler|greedy|regallocbasic|regallocpbqp|virtregrewriter) \((r600|riscv|amdgcn)\)): (a use reads the wrong value|two live values share a register|a flag says that a needed value is undefined)|malformed in register-coalescer .*: (No live segment at (def|use)|Live interval for subreg operand has no subranges)'
  remove: identityCopy
fix: |
  CodeGen/RegisterCoalescer.cpp
  2132a
    bool IsFromTop = !SLRQ.valueIn() || SLRQ.valueIn()->def == LIS->getMBBStartIdx(MBB);
  2138s/(copy/(IsFromTop \&\& copy/
