summary: the undefined source of a copy has no node in the graph
versions: 19 to main
files: [findings/x86-pbqp-coalescing-undefined-copy.mir]
found:
  verdict: crash
  pass: regallocpbqp
  needs: 'PBQP, `-pbqp-coalescing`'
  tracker: none found
  doubt: It needs an option that is off by default
recognize:
  titles: 'crash in regallocpbqp .*: killed in Coalescing::apply.*|crash in regallocpbqp .*Out of bound NodeId.*'
  cure: pbqp-coalescing=0
fix: |
  CodeGen/RegAllocPBQP.cpp
  448a
    LiveIntervals &LIS = G.getMetadata().LIS;
    if (LIS.getInterval(SrcReg).empty() || (!CP.isPhys() && LIS.getInterval(DstReg).empty()))
      continue;
