; llc -mtriple=i686-linux-gnu
; expect 22: correct
; A push reads the caller's frame, and writes only the function's own.
declare void @callee(i32, i32)
define void @passes_on(i32 %a, i32 %b) nounwind optsize {
  call void @callee(i32 %b, i32 %a)
  ret void
}
