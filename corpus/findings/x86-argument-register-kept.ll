; llc -mtriple=x86_64-unknown-linux-gnu
; expect 19 22 23 main: wrong greedy
; With regcall, a callee does not keep the registers of its arguments. Only r12d and its parts leave
; the mask of the call, so r12 counts as kept, and holds a value across it.
declare x86_regcallcc void @callee(i32, i32, i64, i32, i32, i32, i32, i32)
define void @f(ptr %buffer, i32 %0) {
  call x86_regcallcc void @callee(i32 %0, i32 5, i64 4, i32 %0, i32 %0, i32 6, i32 5, i32 %0)
  %2 = mul i32 %0, 7
  %3 = sub i32 %0, %2
  store i32 %3, ptr %buffer, align 16
  ret void
}
