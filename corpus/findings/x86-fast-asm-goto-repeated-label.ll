; llc -regalloc=fast -optimize-regalloc=0 -verify-machineinstrs
; expect 19 22 23 main: malformed regallocfast
; RegAllocFastImpl::defineVirtReg spills the result of an asm goto once for each label,
; with a kill flag each time, so the second spill in a repeated target reads a killed
; register. The code itself is right.
target triple = "x86_64-linux-gnu"
define i32 @f() {
entry:
  %v = callbr i32 asm "", "=r,!i,!i"() to label %next [label %jump, label %jump]
next:
  ret i32 0
jump:
  ret i32 %v
}
