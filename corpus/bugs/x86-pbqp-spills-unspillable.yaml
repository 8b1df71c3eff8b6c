summary: an unspillable interval is spilled, and its pieces get the first register of their class
versions: 19 to main
files: [findings/x86-pbqp-spills-unspillable.ll]
found:
  verdict: wrong
  pass: regallocpbqp
  needs: PBQP
  witness: Interpreter on AArch64, native
  tracker: none found
recognize:
  titles: 'wrong in (regallocpbqp|virtregrewriter) .*|crash in regallocpbqp .*Attempting to spill already spilled value.*'
  sign: 'pbqp\)'
  remove: crowdedFixedRegisters
