; llc -mtriple=r600 -mcpu=redwood -start-before=structurizecfg -stop-after=structurizecfg
; expect 22: wrong structurizecfg
; expect 19 23 main: correct
; The pass hoists %free out of %else, and then drops the PHI that chooses it. The
; path through both %then and %else stores %loaded.
define void @hoisted_input(ptr addrspace(1) %p, i1 %skips, [2 x i32] %pair) {
entry:
  br i1 %skips, label %else, label %before
before:
  br label %then
then:
  %loaded = load volatile i32, ptr addrspace(1) %p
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
