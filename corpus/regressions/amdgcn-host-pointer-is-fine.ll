; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908
; expect 22: correct
; The scheduler moves loads from the stack past stores through a kernel's flat argument.
define amdgpu_kernel void @unstack(ptr %to, ptr addrspace(5) %from) nounwind minsize {
  call void @llvm.memcpy.inline.p0.p5.i64(ptr %to, ptr addrspace(5) %from, i64 160, i1 false)
  ret void
}
