summary: a copy of a tuple is erased though a write of one lane keeps the others
versions: 19 to main
files: [findings/aarch64-propagation-drops-tuple-copy.mir]
found:
  verdict: wrong
  pass: machine-cp
  tracker: none found
recognize:
  titles: 'wrong in machine-cp .*: a use reads the wrong value'
  remove: laneComputedFromWhole
fix: |
  CodeGen/MachineCopyPropagation.cpp
  731s/MIUse.isUse() && //
