summary: only AdrpAdd checks for reads of the register that the linker writes early
versions: 19 to main
files: [findings/aarch64-hint-early-write-destroys.mir]
found:
  verdict: wrong
  pass: aarch64-collect-loh
  witness: Linker
  tracker: none found
  doubt: 'One fix might cover it and the known `aarch64-loh-unsound`, which has a write where this has a read'
recognize:
  titles: 'wrong in aarch64-collect-loh \(aarch64\): a hint''s early write destroys a live value'
  sign: 'begins the hint Adrp(LdrGot|AddLdr|AddStr)'
fix: |
  Target/AArch64/AArch64CollectLOH.cpp
  400a
    if (Info.IsCandidate && Info.Type != MCLOH_AdrpLdr) {
      bool IsPair = Info.Type == MCLOH_AdrpAdd || Info.Type == MCLOH_AdrpLdrGot;
      if (const MachineInstr *Second = IsPair ? Info.MI0 : Info.MI1)
        for (const MachineInstr &Between : make_range(std::next(MI.getIterator()), Second->getIterator()))
          if (Between.readsRegister(Second->getOperand(0).getReg(), MI.getMF()->getSubtarget().getRegisterInfo()))
            Info.IsCandidate = false;
    }
