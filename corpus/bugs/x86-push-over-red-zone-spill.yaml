summary: the frame pointer is pushed around assembly, over a slot in the red zone
versions: 22 to main
files: [regressions/x86-push-over-red-zone-spill.ll]
recognize:
  titles: 'wrong in prologepilog \(x86\): a use reads the wrong value'
  remove: assemblyOverRedZone
fix: |
  Target/X86/X86FrameLowering.cpp
  1729a
    !(HasFP && MF.hasInlineAsm()) &&
