; llc -mtriple=r600 -mcpu=redwood -O0 -stop-after=structurizecfg
; expect 19 22 23 main: wrong structurizecfg
; R600PassConfig::addPreISel runs StructurizeCFG without unify-loop-exits, and the back
; edge of a loop that can be skipped and has two exits becomes `br i1 true`. Above -O0
; this loop has a preheader by then, and survives.
; With the address space and the calling convention removed, lli on f(p, 0) with p = {0,
; 1} leaves 5 in p[0], and 1 after `opt -passes=structurizecfg`. Running unify-loop-exits
; first cures it.
define amdgpu_kernel void @f(ptr addrspace(1) %p, i32 %start) {
entry:
  %enters = icmp eq i32 %start, 0
  br i1 %enters, label %head, label %other
head:
  %n = load volatile i32, ptr addrspace(1) %p
  %stays = icmp ne i32 %n, 100
  br i1 %stays, label %latch, label %other
other:
  store volatile i32 -1, ptr addrspace(1) %p
  br label %exit
latch:
  %m = add i32 %n, 1
  store volatile i32 %m, ptr addrspace(1) %p
  %again = icmp ult i32 %m, 5
  br i1 %again, label %head, label %exit
exit:
  ret void
}
