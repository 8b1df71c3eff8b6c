summary: with inline probes, the padding below a pushed frame pointer is never allocated
versions: 22 to main
files: [findings/x86-probed-padding-never-emitted.ll]
found:
  verdict: wrong
  pass: prologepilog
  witness: Native
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(x86\): the subtarget has no such instruction'
  sign: STACKALLOC_W_PROBING
  remove: inlineStackProbes
fix: |
  Target/X86/X86FrameLowering.cpp
  4348s/false/true/
  4403s/false/true/
