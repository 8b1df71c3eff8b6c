; llc -mcpu=gfx1200
; expect 22 23 main: wrong
; The caller's mask lives across the call in s4, which is callee-saved. SILowerSGPRSpills saves s4
; before the mask is put there, and restores it before the return reads it. Frame lowering then
; moves the write above the save, so that the mask survives and the caller's s4 is lost.
target triple = "amdgcn-amd-amdpal"

declare amdgpu_gfx i32 @callee(i32)

define amdgpu_gfx_whole_wave i32 @f(i1 %active, i32 %number) {
  %result = call amdgpu_gfx i32 @callee(i32 %number)
  ret i32 %result
}
