summary: only one lane is remembered for an input that a vector has twice
versions: 19 to main
files: [findings/r600-merge-repeated-input.mir]
found:
  verdict: wrong
  pass: vec-merger
  tracker: none found
  doubt: No execution shows the harm. It is read from the output
recognize:
  titles: 'wrong in vec-merger \(r600\): a channel loses an input that its vector has twice'
  remove: repeatedInputOfVector
fix: |
  Target/AMDGPU/R600OptimizeVectorRegisters.cpp
  338a
    if (RSI.RegToChan.size() + RSI.UndefReg.size() != MI.getNumOperands() / 2)
      continue;
