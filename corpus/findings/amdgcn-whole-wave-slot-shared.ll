; llc -mcpu=gfx1100 -vgpr-regalloc=basic
; expect 22 23 main: wrong stack-slot-coloring
; The slot of the PHI is dead in %calls, where it only waits for the disabled threads. It is
; shared with that of the scalars' lanes, which all threads write around the call.
target triple = "amdgcn-amd-amdhsa"

declare void @callee()

define i32 @f(i32 %skipping, i1 %condition) nounwind "amdgpu-num-sgpr"="48" "amdgpu-num-vgpr"="32" {
entry:
  br i1 %condition, label %calls, label %join

calls:
  %scalars = call <16 x i32> asm sideeffect "", "=s"()
  call void @callee()
  %calling = call i32 asm sideeffect "", "=v,s"(<16 x i32> %scalars)
  br label %join

join:
  %either = phi i32 [ %skipping, %entry ], [ %calling, %calls ]
  call void @callee()
  ret i32 %either
}
