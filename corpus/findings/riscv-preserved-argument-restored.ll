; llc -mtriple=riscv64
; expect 22 23 main: wrong prologepilog
; The call is made a tail call though its argument is in a register that f must restore, so
; the callee gets what the caller of f had in a0.
declare preserve_mostcc void @callee(i64)

define preserve_mostcc void @f() {
  tail call preserve_mostcc void @callee(i64 7)
  ret void
}
