; llc -mtriple=riscv32 -mattr=+zdinx,+zcmp
; expect 22 23 main: correct
; trusts nothing
; A double lives in two registers, which a push saves.
declare void @callee()
define double @adds(double %a, double %b) nounwind {
  call void @callee()
  %sum = fadd double %a, %b
  ret double %sum
}
