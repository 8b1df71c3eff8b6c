; llc -mtriple=aarch64 -O0
; expect 19 22 23 main: wrong prologepilog
; The callee pops its stack argument. The fast allocator reloads the 7 right after the
; first call, before ADJCALLSTACKUP has moved the stack pointer back, and the frame
; index is resolved as if it had. The second call gets what lies 16 bytes above the slot.
declare tailcc void @pops(i64, i64, i64, i64, i64, i64, i64, i64, i64)

define void @f(i64 %a) {
  call tailcc void @pops(i64 %a, i64 %a, i64 %a, i64 %a, i64 %a, i64 %a, i64 %a, i64 %a, i64 7)
  call tailcc void @pops(i64 %a, i64 %a, i64 %a, i64 %a, i64 %a, i64 %a, i64 %a, i64 %a, i64 7)
  ret void
}
