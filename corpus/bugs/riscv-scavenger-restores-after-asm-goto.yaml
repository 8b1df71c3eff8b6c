summary: a scavenged register is saved before an asm goto and restored after it, so the label misses it
versions: 19 to main
files: [findings/riscv-scavenger-restores-after-asm-goto.ll]
found:
  verdict: wrong
  pass: prologepilog
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \((aarch64|riscv)\).*'
  sign: 'holds the address'
  remove: copyAfterJump
fix: |
  CodeGen/RegisterScavenging.cpp
  170s/^/if (MI.getOpcode() == TargetOpcode::INLINEASM_BR \&\& Survivor) break;/
