summary: a store is paired with one after an asm goto, so the label misses it
versions: 19 to main
files: [findings/aarch64-pair-across-asm-goto.ll]
found:
  verdict: wrong
  pass: aarch64-ldst-opt
  needs: fast
  tracker: none found
recognize:
  titles: 'wrong in aarch64-ldst-opt \(aarch64\).*'
  remove: codeAfterJump
fix: |
  Target/AArch64/AArch64LoadStoreOptimizer.cpp
  2228s/MI.isCall()/& || MI.getOpcode() == TargetOpcode::INLINEASM_BR/
