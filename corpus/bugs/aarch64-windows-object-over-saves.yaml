summary: on Windows an object is put in padding that is not where the offsets of the saved registers say
versions: 19 to main
files: [findings/aarch64-windows-object-over-saves.ll]
found:
  verdict: wrong
  pass: prologepilog
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(aarch64\).*'
  remove: vectorsSavedOnWindows
fix: |
  Target/AArch64/AArch64FrameLowering.cpp
  1949s/CSI\[0\]/CSI[AArch64::FPR128RegClass.contains(CSI[0].getReg()) ? Count - 1 : 0]/
  2870s/if (/&MF.getTarget().getTargetTriple().isOSWindows() || /
