; llc -mtriple=r600 -mcpu=redwood
; expect 22 23 main: wrong vec-merger
; expect 19: correct
; RegSeqInfo in R600OptimizeVectorRegisters.cpp drops the sub-register index of an input,
; and RebuildVector inserts the whole vector into one lane. LLVM 19 does that too, but its
; merger is given no such input for this IR.
; The second export must carry the texture's Z in its Y, and the assembly has `MOV T1.Y,
; T0`, with no channel. R600 code was not run.
define amdgpu_vs void @f(<4 x float> inreg %r0, <4 x float> inreg %r1) {
  %x = extractelement <4 x float> %r1, i32 0
  %a = fadd float %x, 3.0
  %t = call <4 x float> @llvm.r600.tex(<4 x float> %r0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 1, i32 1, i32 1, i32 1)
  %b = extractelement <4 x float> %t, i32 2
  %v = insertelement <4 x float> poison, float %a, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %v, i32 0, i32 2)
  %w = insertelement <4 x float> %v, float %b, i32 1
  call void @llvm.r600.store.swizzle(<4 x float> %w, i32 1, i32 2)
  ret void
}
