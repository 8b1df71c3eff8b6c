; llc -mtriple=x86_64-pc-windows-msvc
; expect 19 22 23 main: correct
; On Windows a tail call may go through r10, which the class of TAILJMPr64_REX lacks. LLVM's
; verifier objects from 22 on, but the code is right.
declare void @first(i32, i32, i32, i8)

declare void @second(i32, i32, i32, i8)

define void @f(i1 %which) {
  %callee = select i1 %which, ptr @first, ptr @second
  tail call void %callee(i32 1, i32 2, i32 7, i8 3)
  ret void
}
