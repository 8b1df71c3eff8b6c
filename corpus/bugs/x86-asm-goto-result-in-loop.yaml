summary: if an asm goto falls through to a block that dominates it, its labels read the result of an earlier round
versions: 19 to main
files: [findings/x86-asm-goto-result-in-loop.ll]
found:
  verdict: wrong
  pass: callbrprepare
  tracker: none found
recognize:
  titles: 'wrong in (phi-node-elimination|twoaddressinstruction|register-coalescer) .*: a use reads the wrong value'
  sign: INLINEASM_BR
  remove: codeAfterJump
fix: |
  CodeGen/CallBrPrepare.cpp
  151d
  215s/(DefaultDest,/(BasicBlockEdge(CBR->getParent(), DefaultDest),/
