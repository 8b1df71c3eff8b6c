summary: nothing guards a hint's page register or its early write
versions: 19 to main
files: [regressions/aarch64-loh-unsound.mir]
# LLVM has no check that a patch could break, so the title alone is enough.
recognize:
  titles: 'wrong in aarch64-collect-loh \(aarch64\): (a hint''s early write is overwritten|a hint''s page register does not last .*|one hint''s early write destroys another''s page)'
