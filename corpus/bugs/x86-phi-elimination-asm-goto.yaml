summary: a PHI is overwritten before it is read, in a label of an asm goto that loops to itself
versions: 19
files: [regressions/x86-phi-elimination-asm-goto.ll]
recognize:
  titles: 'wrong in phi-node-elimination .*'
  remove: loopOfOneLabelledBlock
