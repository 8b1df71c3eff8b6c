summary: a join takes the dead flag from the early clobber of a lane
versions: 19 to main
files: [findings/riscv-coalescer-early-clobber-not-dead.mir]
found:
  verdict: malformed
  pass: register-coalescer
  tracker: none found
recognize:
  titles: 'malformed in register-coalescer .*: Instruction ending live segment on dead slot has no dead flag'
  sign: early-clobber
  remove: deadEarlyClobber
fix: |
  CodeGen/RegisterCoalescer.cpp
  3312i
    bool OtherEndsHere = Def.isEarlyClobber() && Other.LR.Query(Def).isKill();
  3331s/false/MO.isDead() \&\& OtherEndsHere/
