; llc -mcpu=gfx900
; expect 19 22 23 main: correct
; A kernel without calls never sets its stack pointer, and the prologue of one with a
; flat access sets the base of the scratch memory. Neither changes a value of the input.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @reads_stack_pointer(ptr addrspace(1) %to) {
  %top = call ptr addrspace(5) @llvm.stacksave.p5()
  store ptr addrspace(5) %top, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @reads_scratch_base(ptr %to) {
  %base = call i64 @llvm.read_register.i64(metadata !0)
  store i64 %base, ptr %to
  ret void
}

!0 = !{!"flat_scratch"}
