; llc -mtriple=i386-linux-gnu
; trusts nothing
; expect 19 22 23 main: correct
; The frame is made together with the room for a call, is not made at all, or is probed up to an alignment.
declare void @use(ptr, ptr, i32)
define void @merged() nounwind {
  %cell = alloca i32
  call void @use(ptr @use, ptr %cell, i32 0)
  ret void
}
define void @unused() nounwind {
  %cell = alloca i8, i32 16
  ret void
}
define void @probed() nounwind "probe-stack"="inline-asm" {
  %cell = alloca [400 x i8], align 8192
  call void @use(ptr @use, ptr %cell, i32 0)
  ret void
}
