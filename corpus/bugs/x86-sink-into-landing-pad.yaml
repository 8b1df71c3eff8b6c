summary: a dead copy is sunk into a landing pad, over what the unwinder has put there
versions: 19 to 23
files: [findings/x86-sink-into-landing-pad.mir]
found:
  verdict: wrong
  pass: postra-machine-sink
recognize:
  titles: 'wrong in postra-machine-sink .*: a use reads the wrong value'
  sign: 'dead [^ ]* = COPY'
  remove: liveInOfLandingPad
fix: |
  CodeGen/MachineSink.cpp
  2242s/SI->pred_size() == 1/& \&\& !SI->isEHPad()/
