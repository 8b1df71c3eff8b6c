; llc -mtriple=aarch64-linux-gnu
; expect 22: correct
; An object in the padding of the saved registers does not move with a realigned stack.
declare void @use(ptr, ptr)
define void @f() nounwind {
  %small = alloca i64, align 8
  %wide = alloca [48 x i8], align 64
  call void asm sideeffect "", "~{x19}"()
  call void @use(ptr %small, ptr %wide)
  ret void
}
