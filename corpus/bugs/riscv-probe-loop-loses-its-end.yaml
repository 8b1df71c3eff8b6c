summary: the loop that probes a frame has its end and its step in one register
versions: main
files: [findings/riscv-probe-loop-loses-its-end.ll]
found:
  verdict: wrong
  pass: prologepilog
  tracker: none found. It came with the fix in pull request 210992
recognize:
  titles: 'wrong in prologepilog \(riscv\): a stack object is outside the frame'
  cure: enable-shrink-wrap=0
