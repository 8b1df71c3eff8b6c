; llc -mtriple=x86_64-pc-windows-msvc -mattr=+cx16
; trusts nothing
; expect 19: wrong x86-expand-pseudo
; expect 22 23 main: correct
; The local is addressed through the base pointer rbx, which the expansion has just loaded with the new value.
declare void @fill(ptr, ptr)
define void @swap_local(i64 %n) nounwind {
  %cell = alloca i128, align 64
  %buf = alloca i8, i64 %n
  call void @fill(ptr %cell, ptr %buf)
  %r = cmpxchg ptr %cell, i128 0, i128 9 seq_cst seq_cst
  call void @fill(ptr %cell, ptr %buf)
  ret void
}
