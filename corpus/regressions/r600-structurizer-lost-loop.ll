; llc -mtriple=r600 -mcpu=redwood -start-before=structurizecfg -stop-after=structurizecfg
; expect 19 22 23 main: wrong structurizecfg
; A loop that can be skipped, with exits to two blocks. Its back edge becomes
; `br i1 true`, and the loop runs once.
define void @lost_loop(ptr addrspace(1) %p, i1 %enters) {
entry:
  br i1 %enters, label %head, label %other
head:
  %stays = load volatile i1, ptr addrspace(1) %p
  br i1 %stays, label %latch, label %other
other:
  br label %exit
latch:
  %again = load volatile i1, ptr addrspace(1) %p
  br i1 %again, label %head, label %exit
exit:
  ret void
}
