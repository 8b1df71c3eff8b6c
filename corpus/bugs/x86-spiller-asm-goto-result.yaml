summary: the result of an asm goto is spilled or split only on the path that falls through
versions: 19 to main
files: [findings/x86-spiller-asm-goto-result.ll]
found:
  verdict: wrong
  pass: spiller
  witness: Native
  tracker: none found. A comment in issue 20571 notes the like for a reload
recognize:
  titles: 'wrong in (spiller|greedy|regallocbasic|regallocpbqp|virtregrewriter) .*: (a use reads the wrong value|a flag says that a needed value is undefined)'
  remove: resultOfJump
