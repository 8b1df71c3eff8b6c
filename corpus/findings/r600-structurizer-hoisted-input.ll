; llc -mtriple=r600 -mcpu=redwood
; expect 22: wrong structurizecfg
; expect 19 23 main: correct
; StructurizeCFG hoists %free out of %else, and simplifyHoistedPhis then drops the PHI
; that chooses it, though a path runs through both %then and %else. LLVM 19 does not
; hoist.
; With the address space and the calling convention removed, lli on f(p, 0) with p = {0,
; 1} leaves 0 in p[0], and 1 after `opt -passes=structurizecfg`.
define amdgpu_kernel void @f(ptr addrspace(1) %p, i32 %start) {
entry:
  %pair = load volatile [2 x i32], ptr addrspace(1) %p
  %skips = icmp ne i32 %start, 0
  br i1 %skips, label %else, label %before
before:
  %seen = load volatile i32, ptr addrspace(1) %p
  br label %then
then:
  %second = getelementptr i32, ptr addrspace(1) %p, i32 1
  %loaded = load volatile i32, ptr addrspace(1) %second
  %small = icmp ult i32 %loaded, 2
  br i1 %small, label %else, label %join
else:
  %free = extractvalue [2 x i32] %pair, 0
  br label %join
join:
  %chosen = phi i32 [ %loaded, %then ], [ %free, %else ]
  store volatile i32 %chosen, ptr addrspace(1) %p
  ret void
}
