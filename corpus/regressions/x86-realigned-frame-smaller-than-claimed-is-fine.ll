; llc -mtriple=x86_64-unknown-linux-gnu
; expect 22 23 main: correct
; Main allocates 64 bytes after realigning and claims 120. The room for the second call is no part
; of the frame.
declare void @callee111()

declare win64cc void @callee120(<4 x float>)

define void @f(ptr %buffer, <4 x float> %0, float %1, i32 %2) {
b0:
  call void @callee111()
  call win64cc void @callee120(<4 x float> %0)
  store float %1, ptr %buffer, align 16
  %3 = alloca i32, i32 %2, align 64
  store volatile i32 1, ptr %3, align 4
  ret void
}
