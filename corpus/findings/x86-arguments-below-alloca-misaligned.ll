; llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx
; expect 19 22 23 main: wrong prologepilog
; The prologue aligns the stack to 32 bytes for the ninth argument. The alloca keeps only 16, and
; the argument is still stored with vmovaps. With a count of 4 the program dies there.
declare void @callee(<8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>)

define void @f(i32 %count, <8 x float> %v) {
  %array = alloca i32, i32 %count, align 4
  store volatile i32 0, ptr %array
  call void @callee(<8 x float> %v, <8 x float> %v, <8 x float> %v, <8 x float> %v, <8 x float> %v, <8 x float> %v, <8 x float> %v, <8 x float> %v, <8 x float> %v)
  ret void
}
