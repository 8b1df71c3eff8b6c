summary: an inner rejoin is erased, and a reload below it runs with its narrow mask
versions: 19 to main
files: [findings/amdgcn-reload-after-erased-rejoin.mir]
found:
  verdict: wrong
  pass: si-lower-control-flow
  tracker: none found
recognize:
  titles: 'wrong in (spiller|greedy|regallocbasic|virtregrewriter) \(amdgcn\): a value is moved while exec disables a thread that needs it'
  cure: amdgpu-remove-redundant-endcf=0
  broad: true
fix: |
  Target/AMDGPU/SILowerControlFlow.cpp
  632a
    if (Next->getParent() != &MBB && !MBB.isSuccessor(Next->getParent()))
      continue;
