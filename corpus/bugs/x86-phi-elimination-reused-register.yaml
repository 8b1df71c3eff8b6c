summary: two equal PHIs share a copy that comes after an asm goto
versions: 19 to main
files: [findings/x86-phi-elimination-reused-register.ll]
found:
  verdict: wrong
  pass: phi-node-elimination
  needs: '`-O0`'
  witness: Interpreter, native
  tracker: none found
recognize:
  titles: 'wrong in phi-node-elimination .*'
  remove: equalPhis
fix: |
  CodeGen/PHIElimination.cpp
  382s/AllEdgesCritical/& \&\& !MBB.isEHPad() \&\& !MBB.isInlineAsmBrIndirectTarget()/
