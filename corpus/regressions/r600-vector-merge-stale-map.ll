; llc -mcpu=redwood
; expect 19 22 23 main: wrong vec-merger
; Wrong on LLVM 19 and 22. The third export must carry (x+3, x+7) and carries (x+7, x+7):
; the vector merger keeps a lane map from a candidate that it gave up on.
target triple = "r600--"
define amdgpu_ps void @f(<4 x float> inreg %r0, <4 x float> inreg %r1) {
  %x = extractelement <4 x float> %r0, i32 0
  %a = fadd float %x, 2.0
  %b = fadd float %x, 3.0
  %c = fadd float %x, 4.0
  %d = fadd float %x, 5.0
  %e = fadd float %x, 6.0
  %f = fadd float %x, 7.0
  %p0 = insertelement <4 x float> undef, float %a, i32 0
  %p1 = insertelement <4 x float> %p0, float %b, i32 1
  %p2 = insertelement <4 x float> %p1, float %c, i32 2
  %v1 = insertelement <4 x float> %p2, float %d, i32 3
  call void @llvm.r600.store.swizzle(<4 x float> %v1, i32 0, i32 0)
  %q0 = insertelement <4 x float> undef, float %e, i32 0
  %v2 = insertelement <4 x float> %q0, float %f, i32 1
  call void @llvm.r600.store.swizzle(<4 x float> %v2, i32 1, i32 0)
  %s0 = insertelement <4 x float> undef, float %b, i32 0
  %v3 = insertelement <4 x float> %s0, float %f, i32 1
  call void @llvm.r600.store.swizzle(<4 x float> %v3, i32 2, i32 0)
  ret void
}
declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)
