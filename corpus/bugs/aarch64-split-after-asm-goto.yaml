summary: a split or a spill comes after an asm goto or a call whose label or landing pad needs the value
versions: 19 to main
files: [findings/aarch64-split-after-asm-goto.mir, findings/aarch64-split-after-asm-goto-result.ll]
found:
  verdict: wrong
  pass: greedy
  witness: qemu
  tracker: none found
recognize:
  titles: 'wrong in (greedy|regallocbasic|regallocpbqp|virtregrewriter) .*: a use reads the wrong value'
  remove: laneWrittenAfterJump
