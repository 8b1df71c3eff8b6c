summary: a dead copy is sunk into a landing pad, over what the unwinder has put there
versions: 19 to 23
files: [findings/x86-sink-into-landing-pad.mir]
upstream: pull/224812
found:
  verdict: wrong
  pass: postra-machine-sink
  tracker: open
recognize:
  titles: 'wrong in postra-machine-sink .*: a use reads the wrong value'
  sign: 'dead [^ ]* = COPY'
  remove: liveInOfLandingPad
fix: |
  CodeGen/MachineSink.cpp
  2242s/SI->pred_size() == 1/& \&\& !SI->isEHPad()/
