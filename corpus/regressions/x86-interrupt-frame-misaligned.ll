; llc -mtriple=x86_64-linux-gnu -mattr=-sse,-mmx,-x87
; expect 19 22: wrong prologepilog
; expect 23 main: correct
; The handler pushes 88 bytes on a 16-byte-aligned stack, so the call is made with a misaligned stack pointer.
declare void @note(i64)
define x86_intrcc void @on_fault(ptr byval([5 x i64]) %frame, i64 %code) nounwind {
  call void @note(i64 %code)
  ret void
}
