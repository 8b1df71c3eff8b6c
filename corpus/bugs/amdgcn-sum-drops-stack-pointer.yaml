summary: with no free scalar, the address of a stack object is added without the stack pointer
versions: 22 to main
files: [findings/amdgcn-sum-drops-stack-pointer.mir]
found:
  verdict: wrong
  pass: prologepilog
  from-ir: 'in LLVM''s `issue130120-eliminate-frame-index.ll`'
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(amdgcn\): a use reads the wrong value'
  remove: scalarSumWithStackObject
fix: |
  Target/AMDGPU/SIRegisterInfo.cpp
  2813a
    else if (OtherOp.isReg()) {
      unsigned Shift = ST.getWavefrontSizeLog2();
      BuildMI(*MBB, *MI, DL, TII->get(AMDGPU::S_LSHR_B32), FrameReg).addReg(FrameReg).addImm(Shift);
      BuildMI(*MBB, *MI, DL, MI->getDesc(), DstOp.getReg()).addReg(FrameReg).addReg(DstOp.getReg());
      BuildMI(*MBB, *MI, DL, TII->get(AMDGPU::S_LSHL_B32), FrameReg).addReg(FrameReg).addImm(Shift);
    }
  2837a
    if (!TmpReg)
      TmpReg = DstOp.getReg();
