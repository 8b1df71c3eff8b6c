summary: 'an alloca takes away the alignment that a call''s arguments on the stack need'
versions: 19 to main
files: [findings/x86-arguments-below-alloca-misaligned.ll]
upstream: issues/91565
found:
  verdict: wrong
  pass: x86-isel
  witness: Native
  tracker: open
recognize:
  titles: 'wrong in prologepilog \(x86\): an access does not fit its spill slot'
  sign: '\$[re]sp.*-byte alignment'
  remove: allocaBelowAlignedFrame
fix: |
  CodeGen/SelectionDAG/FunctionLoweringInfo.cpp
  136a
    if (!AI->isStaticAlloca() && MF->getSubtarget().getTargetTriple().isX86())
      const_cast<AllocaInst *>(AI)->setAlignment(std::max(AI->getAlign(), Align(64)));
