; llc -mcpu=gfx900
; expect 22 23 main: correct
; A killed thread is disabled at the return, and its registers have changed.
target triple = "amdgcn-amd-amdpal"

define void @f(i32 %number, ptr addrspace(3) %to) {
  %square = mul i32 %number, %number
  %lives = icmp ult i32 %square, 50
  call void @llvm.amdgcn.kill(i1 %lives)
  store i32 %square, ptr addrspace(3) %to
  ret void
}
