summary: FastISel takes a returned mask from a vector register into a mask register with a plain copy
versions: 19 to main
files: [findings/x86-fast-isel-mask-result.ll]
upstream: issues/179100
found:
  verdict: crash
  pass: x86-isel
  needs: 'FastISel, as at `-O0`'
  tracker: open
recognize:
  titles: 'crash in postrapseudos \(x86\): Cannot emit physreg copy instruction'
  cure: fast-isel=0
fix: |
  Target/X86/X86FastISel.cpp
  3262a
    for (const ISD::InputArg &Result : Ins)
      if (Result.VT.isVector() && Result.VT.getVectorElementType() == MVT::i1)
        return false;
