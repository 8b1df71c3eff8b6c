; llc -mtriple=x86_64 -enable-ipra
; expect 19 22 23 main: correct
; Under IPRA the internal callee may leave r12 unsaved, and its caller saves it.
define internal void @helper() norecurse nounwind noinline {
  call void asm sideeffect "xorl %r12d, %r12d", "~{r12}"()
  ret void
}
define i64 @outer(i64 %x) nounwind "frame-pointer"="all" {
  %slot = alloca i64
  store volatile i64 %x, ptr %slot
  call void @helper()
  %r = load volatile i64, ptr %slot
  ret i64 %r
}
