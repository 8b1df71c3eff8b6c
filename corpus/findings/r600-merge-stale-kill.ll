; llc -mtriple=r600 -mcpu=redwood -stop-after=vec-merger -verify-machineinstrs
; expect 19 22 23: malformed vec-merger
; expect main: correct
; R600VectorRegMerger::RebuildVector reads the earlier vector again and leaves the kill
; flag on what was its last use.
define amdgpu_vs void @f(<4 x float> inreg %r0, <4 x float> inreg %r1) {
  %x = extractelement <4 x float> %r1, i32 0
  %a = fadd float %x, 3.0
  %b = fadd float %x, 5.0
  %v = insertelement <4 x float> poison, float %a, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %v, i32 0, i32 2)
  %w = insertelement <4 x float> %v, float %b, i32 1
  call void @llvm.r600.store.swizzle(<4 x float> %w, i32 1, i32 2)
  ret void
}
