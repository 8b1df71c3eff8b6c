summary: a copy back is merged with the value of a lane that has none
versions: 19 to main
files: [findings/r600-coalescer-merges-undefined-lane.mir]
upstream: issues/62391
found:
  verdict: crash
  pass: register-coalescer
  tracker: open, and probably the same
recognize:
  titles: 'crash in register-coalescer .*: killed in LiveRange::MergeValueNumberInto.*'
  remove: undefinedValue
fix: |
  CodeGen/RegisterCoalescer.cpp
  694a
    for (LiveInterval::SubRange &S : IntB.subranges())
      if (!S.liveAt(AValNo->def.getPrevSlot()) || !S.liveAt(CopyIdx))
        return false;
