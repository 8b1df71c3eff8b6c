<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="rafuzz" tests="6" failures="0" errors="0" skipped="5">
    <testcase classname="rafuzz.campaign" name="cases were fuzzed"></testcase>
    <testcase classname="rafuzz.r600" name="173035ead880 crash in spiller (r600): the target cannot spill, and the allocator tried to"><skipped message="known">crash: f21 (r600, greedy), in spiller
  the target cannot spill, and the allocator tried to
  #0 rafuzz::SpillTrap::MRI_NoteNewVirtualRegister
  #1 MachineRegisterInfo::Delegate::MRI_NoteCloneVirtualRegister
  #2 MachineRegisterInfo::cloneVirtualRegister
  #3 LiveRangeEdit::createFrom
  #4 InlineSpiller::spill
  #5 RAGreedy::selectOrSplitImpl
  #6 RAGreedy::selectOrSplit
  #7 RegAllocBase::allocatePhysRegs
</skipped></testcase>
    <testcase classname="rafuzz.aarch64" name="6de72292061e gave-up in regallocfast (aarch64): an assignment exists"><skipped message="known">gave-up: f568 (aarch64, fast), in regallocfast
  an assignment exists
  LLVM says: inline assembly requires more registers than available
  with enough spilling, the operands of every instruction fit
</skipped></testcase>
    <testcase classname="rafuzz.aarch64" name="b9de88393c91 wrong in phi-node-elimination (aarch64): a use reads the wrong value"><skipped message="known">wrong: f432 (aarch64, fast), introduced by phi-node-elimination
  a use reads the wrong value
  bb.2: STR_ZZXI killed $z0_z1, $sp, 0
        $z0 should hold %3.zsub0 (%1.zsub0) and holds no defined value
  bb.2: $z0_z1 = LDR_ZZXI %stack.0, 0
        overwritten here, on the path bb.0 &gt; bb.2
  confirmed by the interpreter, for bytes 800 to 807 of the buffer: expected 6f9b5495aefa1970, actual d0e0c0e061b07941
</skipped></testcase>
    <testcase classname="rafuzz.aarch64" name="822760377859 wrong in regallocfast (aarch64): an early clobber overlaps another operand"><skipped message="known">wrong: f700 (aarch64, fast), introduced by regallocfast
  an early clobber overlaps another operand
  bb.0: INLINEASM &amp;&quot;// $0 $1 $2&quot; [sideeffect] [attdialect], $0:[reguse:GPR64common], killed $x8, $1:[reguse:QQQ], killed $q2_q3_q4, $2:[reguse:QQQ], killed $q30_q31_q0, $3:[clobber], implicit-def dead early-clobber $q7, $4:[clobber], implicit-def dead early-clobber $q10, $5:[clobber], implicit-def dead early-clobber $q13, $6:[clobber], implicit-def dead early-clobber $q16, $7:[clobber], implicit-def dead early-clobber $q19, $8:[clobber], implicit-def dead early-clobber $q22, $9:[clobber], implicit-def dead early-clobber $q25, $10:[clobber], implicit-def dead early-clobber $q28, $11:[clobber], implicit-def dead early-clobber $q30
        $q30 is written early, and operand 7 is in $q30_q31_q0
  confirmed by the interpreter, for the hash of what calls and assembly received: expected f81c0de5e7ee0ecf, actual 7ead6b9f968a5603
</skipped></testcase>
    <testcase classname="rafuzz.aarch64" name="ae7e5663fd08 wrong in register-coalescer (aarch64): a use reads the wrong value"><skipped message="known">wrong: f142 (aarch64, greedy), introduced by register-coalescer
  a use reads the wrong value
  bb.0: BL &amp;rafuzz_clobber, &lt;regmask&gt;, implicit-def dead $lr, implicit $sp, implicit $q0, implicit-def $x0
        $q0 should hold %0.qsub0 and holds $q0 from the caller
  nothing writes it on the path bb.0
  confirmed by the interpreter, for the hash of what calls and assembly received: expected 9c494bf89f5c9dac, actual 8457a5b65848b22f
</skipped></testcase>
  </testsuite>
</testsuites>
