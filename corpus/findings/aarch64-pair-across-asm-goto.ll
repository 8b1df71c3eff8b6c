; llc -regalloc=fast -optimize-regalloc=0
; expect 19 22 23 main: wrong aarch64-ldst-opt
; AArch64LoadStoreOpt::findMatchingInsn looks past an asm goto, and pairs the spill before it
; with the spill of its result. The label then reloads a slot that was never written.
target triple = "aarch64-linux-gnu"
define void @f(ptr %p) nounwind {
  %a = call i64 asm sideeffect "mov $0, 1", "=r"()
  %b = callbr i64 asm sideeffect "b ${1:l}", "=r,!i,~{x8}"() to label %next [label %out]
next:
  store volatile i64 %b, ptr %p
  ret void
out:
  store volatile i64 %a, ptr %p
  ret void
}
