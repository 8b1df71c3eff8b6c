; llc -mtriple=i386-pc-windows-msvc -O0
; expect 22 23 main: correct
; esi is reserved and set by a copy, but for one call only.
declare x86_regcallcc i32 @callee443(i32, i32, i32, i32, i32)

define void @f(i32 %0) {
b0:
  %1 = alloca i32, i32 %0, align 64
  %2 = load volatile i32, ptr %1, align 4
  %3 = call x86_regcallcc i32 @callee443(i32 5, i32 %2, i32 %2, i32 %2, i32 2)
  ret void
}
