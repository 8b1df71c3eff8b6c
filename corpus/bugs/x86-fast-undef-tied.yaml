summary: a result gets another register than its tied, undefined input
versions: 19 to 23
files: [regressions/x86-fast-undef-tied.mir]
recognize:
  titles: 'wrong in regallocfast .*: a result differs from its tied, undefined input'
  remove: tiedUndefinedRead
