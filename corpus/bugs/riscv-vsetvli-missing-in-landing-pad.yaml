summary: a landing pad or the label of an asm goto is taken to be entered from the end of a block
versions: 19 to main
files: [findings/riscv-vsetvli-missing-in-landing-pad.mir, findings/riscv-vsetvli-moved-behind-asm-goto.ll]
found:
  verdict: wrong
  pass: riscv-insert-vsetvli
  tracker: none found
recognize:
  titles: 'wrong in riscv-insert-vsetvli .*'
  remove: typeAtSideEntry
fix: |
  Target/RISCV/RISCVInsertVSETVLI.cpp
  440s/MBB.pred_empty()/& || MBB.isEHPad() || MBB.isInlineAsmBrIndirectTarget()/
  647s/if (/&MBB.isEHPad() || MBB.isInlineAsmBrIndirectTarget() || /
