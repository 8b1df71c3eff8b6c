summary: a whole-wave spill shares its slot with a value that only disabled threads still need
versions: 22 to main
files: [findings/amdgcn-whole-wave-slot-shared.ll]
found:
  verdict: wrong
  pass: stack-slot-coloring
  needs: basic
  tracker: none found
recognize:
  titles: 'wrong in stack-slot-coloring \(amdgcn\): .*'
  cure: amdgpu-spill-sgpr-to-vgpr=0
fix: |
  CodeGen/StackSlotColoring.cpp
  232a
    if (TII->getName(MI.getOpcode()).contains("_WWM_"))
      li.addSegment({Indexes->getZeroIndex(), Indexes->getLastIndex(), li.getValNumInfo(0)});
