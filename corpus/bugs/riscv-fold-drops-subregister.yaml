summary: a reload that is folded into an extension writes the whole pair, where one half was meant
versions: 22 to main
files: [findings/riscv-fold-drops-subregister.ll]
found:
  verdict: wrong
  pass: greedy
  tracker: none found
recognize:
  titles: 'wrong in (greedy|regallocbasic|regallocpbqp|virtregrewriter) \(riscv\): (a register is outside its class|a use reads the wrong value)'
  sign: '\$x[0-9]+_x[0-9]+ = L[BHW]U? %stack'
fix: |
  Target/RISCV/RISCVInstrInfo.cpp
  903s/!LoadOpc/& || MI.getOperand(0).getSubReg()/
