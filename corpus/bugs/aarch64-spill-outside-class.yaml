summary: the spill of an SVE tuple does not take all the tuples of its class
versions: 19
files: [regressions/aarch64-spill-outside-class.mir]
recognize:
  titles: 'wrong in .* \(aarch64\): a register is outside its class'
  sign: 'is not in ZPR[24]StridedOrContiguous'
