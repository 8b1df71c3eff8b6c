summary: an unused result of a compare-and-exchange goes to the zero register, though its loop reads it
versions: 19 to main
files: [findings/aarch64-exchange-into-zero-register.ll]
upstream: issues/150988
found:
  verdict: wrong
  pass: aarch64-dead-defs
  needs: '`-fast-isel` above `-O0`'
  tracker: open
  doubt: It needs an option that is off by default
recognize:
  titles: 'wrong in .* \(aarch64\): an early clobber overlaps another operand'
  sign: 'CMP_SWAP.*\$[wx]zr is written early'
fix: |
  Target/AArch64/AArch64DeadRegisterDefinitionsPass.cpp
  136s/if (/&TII->getName(MI.getOpcode()).starts_with("CMP_SWAP") || /
