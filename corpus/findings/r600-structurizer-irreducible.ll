; llc -mtriple=r600 -mcpu=redwood
; expect 19 22 23 main: wrong structurizecfg
; R600PassConfig::addPreISel runs StructurizeCFG without fix-irreducible, and the back
; edge of an irreducible loop becomes `br i1 true`.
; With the address space and the calling convention removed, lli on f(p, 0) with p = {0,
; 1} leaves 5 in p[0], and 1 after `opt -passes=structurizecfg`. Running fix-irreducible
; first cures it.
define amdgpu_kernel void @f(ptr addrspace(1) %p, i32 %start) {
entry:
  %c = icmp eq i32 %start, 0
  br i1 %c, label %a, label %b
a:
  %n = load volatile i32, ptr addrspace(1) %p
  %m = add i32 %n, 1
  store volatile i32 %m, ptr addrspace(1) %p
  %again = icmp ult i32 %m, 5
  br i1 %again, label %b, label %exit
b:
  %seen = load volatile i32, ptr addrspace(1) %p
  br label %a
exit:
  ret void
}
