; llc -mtriple=i386-pc-windows-msvc -mcpu=pentium4
; expect 22 23 main: correct
; The stack is aligned to 4, but the frame and every alloca to 16. So the arguments are.
declare void @callee322(ptr byval(x86_fp80) align 16)

define void @f(ptr %buffer, i32 %0) {
b0:
  %1 = alloca i32, i32 %0, align 16
  %2 = load volatile i32, ptr %1, align 4
  call void @callee322(ptr byval(x86_fp80) align 16 %buffer)
  ret void
}
