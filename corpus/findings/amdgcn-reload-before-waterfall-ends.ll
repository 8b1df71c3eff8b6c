; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -global-isel=1 -global-isel-abort=0
; expect 22: wrong greedy
; GlobalISel restores exec with a terminator, in a block of its own after the loop around
; the indirect call. A split ends there, so the reload goes before that terminator, where
; exec is zero.
declare void @callee_a(i64, <2 x float>, <2 x float>, <2 x float>) #0

declare void @callee_b(i64, <2 x float>, <2 x float>, <2 x float>) #0

define fastcc void @f(ptr addrspace(1) %buffer) #1 {
b0:
  %0 = alloca i64, align 32, addrspace(5)
  %1 = load <2 x float>, ptr addrspace(1) %buffer, align 16
  %2 = getelementptr i8, ptr addrspace(1) %buffer, i32 864
  %3 = load <2 x float>, ptr addrspace(1) %2, align 16
  %4 = load i64, ptr addrspace(1) %buffer, align 16
  %5 = load volatile i64, ptr addrspace(5) %0, align 16
  %6 = load <2 x float>, ptr addrspace(1) %buffer, align 16
  %7 = load i8, ptr addrspace(1) %buffer, align 16
  %8 = icmp slt i8 %7, 0
  %9 = select i1 %8, ptr @callee_a, ptr @callee_b
  call void %9(i64 %4, <2 x float> zeroinitializer, <2 x float> zeroinitializer, <2 x float> %6)
  %10 = call <2 x float> @llvm.fmuladd.v2f32(<2 x float> %3, <2 x float> zeroinitializer, <2 x float> %3)
  call void asm sideeffect "", "~{v13},~{v14},~{v15},~{v16},~{v17},~{v18},~{memory}"()
  br i1 false, label %b6, label %b9

b6:
  %11 = atomicrmw umax ptr addrspace(1) %buffer, i64 %4 seq_cst, align 16
  store volatile <2 x float> %10, ptr addrspace(1) %buffer, align 4
  ret void

b9:
  %12 = call { <2 x float>, <2 x float>, <2 x float>, <2 x float> } asm "", "=v,=v,=&v,=v,1,v,2,3,~{s16},~{s17},~{s18}"(<2 x float> %10, <2 x float> %1, <2 x float> %1, <2 x float> zeroinitializer)
  br label %b6
}

declare <2 x float> @llvm.fmuladd.v2f32(<2 x float>, <2 x float>, <2 x float>) #2

attributes #0 = { "target-cpu"="gfx1030" }
attributes #1 = { "amdgpu-num-vgpr"="48" "target-cpu"="gfx1030" }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) "target-cpu"="gfx1030" }
