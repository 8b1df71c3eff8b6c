summary: with preserve_all, the last registers are saved in pairs that are out of reach
versions: 19 to 22
files: [findings/aarch64-saves-out-of-range.ll]
upstream: issues/204564
found:
  verdict: wrong
  pass: prologepilog
  tracker: closed
recognize:
  titles: 'wrong in prologepilog \(aarch64\): the subtarget has no such instruction'
  sign: "frame-setup STPXi [^\n]*sp, 6[4-9]\n"
  remove: savedVectors
fix: |
  Target/AArch64/AArch64FrameLowering.cpp
  1824a
    bool IsTooFar = !RPI.isScalable() && RPI.isPaired() && ByteOffset / Scale - (IsWindows ? 0 : 2) > 63;
    if (IsTooFar)
      RPI.Reg2 = AArch64::NoRegister;
  1887s/NeedGapToAlignStack/& \&\& !IsTooFar/
