summary: the result of an asm goto is converted only on the path that falls through
versions: 19 to main
files: [findings/aarch64-asm-goto-result-converted-late.ll]
found:
  verdict: wrong
  pass: aarch64-isel
  needs: a big-endian target
  tracker: none found. The open pull request 219792 rewrites that code
recognize:
  titles: 'wrong in (phi-node-elimination|twoaddressinstruction|register-coalescer) \(aarch64\): a use reads the wrong value'
  sign: INLINEASM_BR
  remove: resultOfJump
