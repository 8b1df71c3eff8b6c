; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a
; expect 19 22 23 main: correct
; The input of the assembly is a scalar until the two-address pass copies it into a9, which
; only the enabled threads see.
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32 immarg) #0

define amdgpu_kernel void @f(ptr addrspace(1) %buffers, i32 %a9) {
b0:
  %0 = call i32 asm sideeffect "", "=&{a9},0,{a5}"(i32 %a9, i32 4)
  %1 = call i32 asm "", "=v"()
  %2 = insertelement <4 x i32> zeroinitializer, i32 %1, i32 0
  %3 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %2, i32 3, i32 0, i32 0)
  %4 = atomicrmw umax ptr addrspace(1) %buffers, i32 %3 seq_cst, align 16
  ret void
}

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(read) }
