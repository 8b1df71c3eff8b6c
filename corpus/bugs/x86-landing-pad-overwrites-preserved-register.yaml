summary: the registers in which a landing pad gets its exception are not saved, though the convention keeps them
versions: 19 to main
files: [findings/x86-landing-pad-overwrites-preserved-register.ll]
found:
  verdict: wrong
  pass: prologepilog
  needs: '`preserve_most` or `preserve_all`'
  tracker: none found
  doubt: An unwinder need not keep the convention's other registers either, as upstream's issue 112943 says
recognize:
  titles: 'wrong in prologepilog \(x86\): a callee-saved register is not restored'
  sign: 'from the caller and holds the result of `\(entered by unwinding\)`'
fix: |
  Target/X86/X86FrameLowering.cpp
  3205a
    for (const MachineBasicBlock &MBB : MF)
      for (const MCPhysReg *Kept = MF.getRegInfo().getCalleeSavedRegs(); *Kept; ++Kept)
        if (MBB.isEHPad() && (*Kept == X86::RAX || *Kept == X86::RDX))
          SavedRegs.set(*Kept);
