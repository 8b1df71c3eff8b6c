summary: vzeroupper follows the restoring of registers that the convention keeps whole
versions: 19 to main
files: [findings/x86-vzeroupper-after-restore.ll]
found:
  verdict: wrong
  pass: x86-vzeroupper
  tracker: none found
recognize:
  titles: 'wrong in x86-vzeroupper \(x86\): a callee-saved register is not restored'
  remove: savedWideVectors
fix: |
  Target/X86/X86VZeroUpper.cpp
  212s/IsX86INTR/(& || MBB.getParent()->getFunction().getCallingConv() == CallingConv::PreserveAll)/
