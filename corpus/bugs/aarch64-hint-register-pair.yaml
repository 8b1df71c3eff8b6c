summary: a register pair counts as neither a read nor a write of its halves
versions: 19 to main
files: [findings/aarch64-hint-register-pair.mir]
found:
  verdict: wrong
  pass: aarch64-collect-loh
  witness: Linker
  tracker: none found
recognize:
  titles: 'wrong in aarch64-collect-loh \(aarch64\): (a hint overlooks a register pair|a hinted address has another user)'
  sign: '\$[xw][0-9]+_([xw][0-9]+|fp)'
