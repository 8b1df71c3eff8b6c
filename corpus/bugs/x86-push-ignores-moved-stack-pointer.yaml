summary: saves of wide vectors realign the frame after the markers of calls are gone, so slots are missed while arguments are pushed
versions: 19 to main
files: [findings/x86-push-ignores-moved-stack-pointer.ll]
upstream: issues/210756
found:
  verdict: wrong
  pass: prologepilog
  needs: '`preserve_all`'
  tracker: open
recognize:
  titles: 'wrong in prologepilog \(x86\): a use reads the wrong value'
  sign: PUSH
  remove: realignedOnlyForSaves
with-fix: x86-vzeroupper-after-restore
fix: |
  Target/X86/X86FrameLowering.cpp
  78s/hasFP(MF)/& \&\& !MF.getInfo<X86MachineFunctionInfo>()->getHasPushSequences()/
