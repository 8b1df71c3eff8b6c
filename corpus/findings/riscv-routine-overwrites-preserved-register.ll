; llc -mtriple=riscv64 -mattr=+save-restore
; expect 22 23 main: wrong prologepilog
; The prologue calls __riscv_save_0 with t0 as its link register, and saves t0 only
; afterwards.
declare void @callee()

define preserve_mostcc void @f() {
  call void @callee()
  ret void
}
