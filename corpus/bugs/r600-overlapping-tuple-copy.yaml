summary: a copy between overlapping tuples overwrites a lane before it reads it
versions: 19 to main
files: [regressions/r600-overlapping-tuple-copy.mir]
recognize:
  titles: 'wrong in postrapseudos \(r600\): a use reads the wrong value'
  sign: "= MOV [^\n]*implicit-def \\$(v[0-9]+_[xyzw]|t[0-9]+_xy|t[0-9]+_xyzw)\n *(overwritten here|with what was written here)"
fix: |
  Target/AMDGPU/R600InstrInfo.cpp
  56a
    unsigned First = 0;
    for (unsigned I = 0; I < VectorComponents; I++)
      if (RI.regsOverlap(DestReg, RI.getSubReg(SrcReg, R600RegisterInfo::getSubRegFromChannel(I))))
        First = I;
  58s/Channel(I)/Channel((First + I) % VectorComponents)/
