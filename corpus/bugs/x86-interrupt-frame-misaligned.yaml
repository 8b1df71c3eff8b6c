summary: an interrupt's handler calls with a misaligned stack
versions: 19 to 22
files: [regressions/x86-interrupt-frame-misaligned.ll]
recognize:
  titles: 'wrong in prologepilog \(x86\): the stack is misaligned at a call'
  remove: interruptConvention
