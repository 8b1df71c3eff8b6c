summary: a join with an undefined lane leaves an empty subrange
versions: 19
files: [regressions/r600-coalescer-empty-subrange.mir]
recognize:
  titles: 'malformed in register-coalescer .*: Subrange (lanemask is invalid|must not be empty)|crash in register-coalescer .*VRegMask & LaneMask.*'
