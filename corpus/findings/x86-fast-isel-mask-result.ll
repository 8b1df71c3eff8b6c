; llc -mtriple=i386-unknown-linux-gnu -mcpu=skylake-avx512 -fast-isel=1
; expect 19 22 23 main: crash postrapseudos
; The convention returns <8 x i1> widened in $xmm0. FastISel copies that straight into a
; mask register, which copyPhysReg cannot do.
declare <8 x i1> @callee_a()

declare void @callee_b(<8 x i1>)

define void @f() {
b0:
  %0 = call <8 x i1> @callee_a()
  call void @callee_b(<8 x i1> %0)
  ret void
}
