; llc -mtriple=i386-pc-windows-msvc
; expect 22 23 main: correct
; Main allocates less than the size that it claims, so the pushes for a call are no part of the
; prologue.
declare void @callee249(i64)

define void @f(i1 %0) {
b0:
  %1 = alloca i32, i32 4400, align 64
  br i1 %0, label %b5, label %b1

b1:
  store volatile i32 4, ptr %1, align 16
  ret void

b5:
  call void @callee249(i64 2)
  ret void
}
