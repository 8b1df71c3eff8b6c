; llc -mtriple=riscv64-unknown-linux-gnu -mattr=+c
; expect 22: wrong prologepilog
; The target of the tail call is in a0, which the epilogue restores.
declare void @callee295()

declare void @callee298()

define preserve_mostcc void @f(i1 %0) {
busy:
  %1 = select i1 %0, ptr @callee295, ptr @callee298
  tail call preserve_mostcc void %1()
  ret void
}
