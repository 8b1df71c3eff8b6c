summary: on Windows a vector register that is saved alone has no unwind code
versions: 22 to main
files: [findings/aarch64-windows-lone-vector-save.ll]
found:
  verdict: crash
  pass: prologepilog
  tracker: none found. Issue 221936 has the same error for another register
recognize:
  titles: 'crash in prologepilog \(aarch64\): No SEH Opcode for this instruction'
  remove: vectorsSavedOnWindows
with-fix: aarch64-saved-area-too-large
fix: |
  Target/AArch64/AArch64FrameLowering.cpp
  2592a
    if (isTargetWindows(MF) && count_if(AArch64::FPR128RegClass, [&](MCPhysReg Q) { return SavedRegs.test(Q); }) % 2)
      for (unsigned i = 0; CSRegs[i]; ++i)
        if (AArch64::FPR128RegClass.contains(CSRegs[i]) && !SavedRegs.test(CSRegs[i])) {
          SavedRegs.set(CSRegs[i]);
          break;
        }
