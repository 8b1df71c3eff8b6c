summary: a value that one block of a loop reads and then writes is not spilled
versions: 19 to main
files: [findings/x86-fast-loop-carried-value.mir]
found:
  verdict: wrong
  pass: regallocfast
  needs: '`-O0`'
  tracker: none found
recognize:
  titles: 'wrong in regallocfast .*: a use reads the wrong value'
  remove: valueCarriedByOneBlock
fix: |
  CodeGen/RegAllocFast.cpp
  539s/MBB->isSuccessor(MBB)/!MBB->pred_empty() \&\& !MBB->succ_empty()/
