summary: nothing guards a hint's page register or its early write
versions: 19 to main
files: [regressions/aarch64-loh-unsound.mir]
# LLVM has no check that a patch could break, so the title alone is enough.
recognize:
  titles: 'wrong in aarch64-collect-loh \(aarch64\): (a hint''s early write is overwritten|a hint''s page register does not last .*|one hint''s early write destroys another''s page)'
fix: |
  Target/AArch64/AArch64CollectLOH.cpp
  399a
    if (Info.IsCandidate && Info.Type != MCLOH_AdrpLdr) {
      bool IsPair = Info.Type == MCLOH_AdrpAdd || Info.Type == MCLOH_AdrpLdrGot;
      if (const MachineInstr *Second = IsPair ? Info.MI0 : Info.MI1) {
        Info.IsCandidate = IsPair || areInstructionsConsecutive(Second, Info.MI0);
        for (const MachineInstr &Between : make_range(std::next(MI.getIterator()), Second->getIterator()))
          if (Between.modifiesRegister(Second->getOperand(0).getReg(), MI.getMF()->getSubtarget().getRegisterInfo()))
            Info.IsCandidate = false;
      }
    }
