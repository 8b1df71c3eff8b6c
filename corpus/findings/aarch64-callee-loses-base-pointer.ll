; llc -mtriple=aarch64
; expect 19 22 23 main: wrong prologepilog
; A realigned frame with an alloca is addressed from x19. preserve_none lets the callee
; overwrite x19, and %x is reloaded through it afterwards.
declare preserve_nonecc void @callee(ptr, ptr)

define i64 @f(i64 %x, i64 %n) {
  %aligned = alloca i64, align 64
  %dynamic = alloca i64, i64 %n
  call preserve_nonecc void @callee(ptr %aligned, ptr %dynamic)
  ret i64 %x
}
