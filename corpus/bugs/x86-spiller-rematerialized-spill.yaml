summary: spill hoisting looks up a rematerialized value where the original is dead
versions: 19 to main
files: [findings/x86-spiller-rematerialized-spill.mir]
found:
  verdict: crash
  pass: spiller
  needs: basic
  tracker: none found
recognize:
  titles: 'crash in spiller .*: killed in (InlineSpiller::postOptimization|HoistSpillHelper::hoistAllSpills)'
  remove: rematerializableValue
fix: |
  CodeGen/InlineSpiller.cpp
  1375a
    if (!OrigVNI)
      return;
