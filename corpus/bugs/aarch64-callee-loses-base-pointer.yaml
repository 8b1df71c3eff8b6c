summary: the base pointer is used after a call whose convention does not keep it
versions: 19 to main
files: [findings/aarch64-callee-loses-base-pointer.ll]
found:
  verdict: wrong
  pass: prologepilog
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(aarch64\).*'
  remove: calleeThatLosesBasePointer
fix: |
  Target/AArch64/AArch64FrameLowering.cpp
  1217a
    const AArch64Subtarget &ST = MF.getSubtarget<AArch64Subtarget>();
    const AArch64RegisterInfo *TRI = ST.getRegisterInfo();
    const auto *AFI = MF.getInfo<AArch64FunctionInfo>();
    if (!TRI->hasBasePointer(MF) || MBB.isEHFuncletEntry())
      return;
    uint64_t Alignment = TRI->hasStackRealignment(MF) ? std::max<uint64_t>(MF.getFrameInfo().getMaxAlign().value(), 16) : 16;
    int64_t Below = AFI->getCalleeSaveBaseToFrameRecordOffset() + AFI->getLocalStackSize();
    for (MachineBasicBlock &Block : MF)
      for (MachineInstr &Call : make_early_inc_range(Block))
        if (Call.isCall() && !Call.isReturn() && Call.modifiesRegister(AArch64::X19, TRI)) {
          auto Next = std::next(MachineBasicBlock::iterator(Call));
          emitFrameOffset(Block, Next, {}, AArch64::X19, AArch64::FP, -StackOffset::getFixed(Below) - getSVEStackSize(MF), ST.getInstrInfo());
          if (Alignment > 16)
            BuildMI(Block, Next, {}, ST.getInstrInfo()->get(AArch64::ANDXri), AArch64::X19).addReg(AArch64::X19)
                .addImm(AArch64_AM::encodeLogicalImmediate(-Alignment, 64));
        }
