; llc -mtriple=i386-pc-windows-msvc -O0
; expect 19 23 main: correct
; expect 22: wrong prologepilog
; The call takes an argument in the base pointer, and returns a result there. The push and the pop
; around it take in the arguments only if the last access is the call itself. So the callee finds
; the base pointer where its argument should be.
declare x86_regcallcc { i32, i128 } @callee443(i32, i32, i32, i32, i32, i32)

define void @f(i32 %0) {
b0:
  %1 = alloca i32, i32 %0, align 64
  %2 = load volatile i32, ptr %1, align 4
  call void asm sideeffect "", ""()
  %3 = call x86_regcallcc { i32, i128 } @callee443(i32 5, i32 %2, i32 %2, i32 %2, i32 2, i32 3)
  ret void
}
