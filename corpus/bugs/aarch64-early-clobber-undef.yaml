summary: an undefined input gets the register of an early clobber
versions: 19
files: [regressions/aarch64-early-clobber-undef.ll]
recognize:
  titles: 'wrong in (greedy|regallocbasic|regallocpbqp|virtregrewriter) .*: an early clobber overlaps an undefined .*'
  remove: undefinedInputOfAssembly
