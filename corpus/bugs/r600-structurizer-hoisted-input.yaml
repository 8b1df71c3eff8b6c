summary: the PHI that chooses a hoisted value is simplified away
versions: 22
files: [findings/r600-structurizer-hoisted-input.ll]
upstream: pull/183792
found:
  verdict: wrong
  pass: structurizecfg
  witness: '`lli`'
  tracker: merged
recognize:
  titles: 'wrong in structurizecfg \(r600\): a PHI loses a value that the pass has hoisted'
  remove: hoistableInputOfPhi
fix: |
  Transforms/Scalar/StructurizeCFG.cpp
  1004,1005d
