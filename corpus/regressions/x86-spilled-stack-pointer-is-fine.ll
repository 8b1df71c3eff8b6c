; llc -mtriple=i386-pc-windows-msvc -mcpu=pentium4 -optimize-regalloc=0
; expect 22 23 main: correct
; A copy of the stack pointer is spilled, and the slot above its four bytes is written.
declare void @callee107(i1, i1, i1, double)

define void @f(ptr %buffer, double %a5, i8 %0, i8 %1) {
b0:
  %2 = icmp slt i8 %0, 0
  %3 = load i8, ptr %buffer, align 16
  %4 = icmp slt i8 %3, 0
  %5 = icmp slt i8 %1, 0
  br label %b1

b1:
  %6 = phi i1 [ %2, %b0 ]
  call void @callee107(i1 %4, i1 %5, i1 %6, double %a5)
  ret void
}
