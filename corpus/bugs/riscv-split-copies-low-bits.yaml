summary: a split copies 16 bits of a register of a pair
versions: 22 to main
files: [findings/riscv-split-copies-low-bits.ll]
found:
  verdict: wrong
  pass: greedy
  tracker: none found
recognize:
  titles: 'wrong in (greedy|regallocbasic|regallocpbqp|virtregrewriter) \(riscv\): a use reads the wrong value'
  sign: '\$x[0-9]+_h = (lr-split )?COPY'
with-fix: riscv-pair-spilled-as-words
fix: |
  CodeGen/TargetRegisterInfo.cpp
  563s/BestIdx = Idx;/if (BestCover != ~0U || getSubRegIdxSize(Idx) > getSubRegIdxSize(BestIdx)) & BestCover = ~0U;/
  564s/break/continue/
