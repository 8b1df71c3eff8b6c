summary: on RV64 a pair of registers is spilled as two 32-bit words
versions: 22 to main
files: [findings/riscv-pair-spilled-as-words.ll]
found:
  verdict: wrong
  pass: spiller
  tracker: none found
recognize:
  titles: 'wrong in .* \(riscv\): (a use reads the wrong value|an instruction is replaced by a different one)'
  sign: 'PseudoRV32Zdinx[LS]D.*bytes 4-7|bytes 4-7.*PseudoRV32Zdinx[LS]D'
fix: |
  CodeGen/RegAllocFast.cpp
  523s/MBB->isLiveIn(Op.getReg())/any_of(MBB->liveins(), [\&](auto Live) { return TRI->regsOverlap(Live.PhysReg, Op.getReg()); })/
  Target/RISCV/RISCVInstrInfo.cpp
  727a
    if (Opcode == RISCV::PseudoRV32ZdinxSD && STI.is64Bit()) {
      for (auto [Half, Offset] : {std::pair(RISCV::sub_gpr_even, 0), std::pair(RISCV::sub_gpr_odd, 8)})
        BuildMI(MBB, I, DebugLoc(), get(RISCV::SD))
            .addReg(SrcReg.isVirtual() ? SrcReg : Register(RegInfo.getSubReg(SrcReg, Half)), {}, SrcReg.isVirtual() ? Half : 0)
            .addFrameIndex(FI).addImm(Offset).addMemOperand(MF->getMachineMemOperand(MMO, Offset, 8));
      return;
    }
  818a
    if (Opcode == RISCV::PseudoRV32ZdinxLD && STI.is64Bit()) {
      for (auto [Half, Offset] : {std::pair(RISCV::sub_gpr_even, 0), std::pair(RISCV::sub_gpr_odd, 8)})
        BuildMI(MBB, I, DL, get(RISCV::LD))
            .addDef(DstReg.isVirtual() ? DstReg : Register(RegInfo.getSubReg(DstReg, Half)),
                    getUndefRegState(DstReg.isVirtual() && !Offset), DstReg.isVirtual() ? Half : 0)
            .addFrameIndex(FI).addImm(Offset).addMemOperand(MF->getMachineMemOperand(MMO, Offset, 8));
      return;
    }
