; llc -aarch64-enable-subreg-liveness-tracking
; expect 22 23 main: wrong
; SplitEditor::buildCopy covers the live lanes with the artificial index for the upper
; half of a Q register. AArch64InstrInfo::copyPhysReg cannot copy that, and without
; assertions emits `mrs d2_hi, NZCV`. LLVM 19 does not have the option.
; Run under qemu, the upper half of %w is stored as 0.
; rafuzz blames virtregrewriter in process, and greedy with --llc.
target triple = "aarch64-linux-gnu"
declare void @g()
define void @f(ptr %p, ptr %q) {
  %a = load volatile <8 x i8>, ptr %p
  %b = load volatile <8 x i8>, ptr %p
  %o = load volatile <16 x i8>, ptr %p
  %w = load volatile <16 x i8>, ptr %p
  call void @g()
  %l = shufflevector <16 x i8> %w, <16 x i8> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  store volatile <16 x i8> %w, ptr %q
  store volatile <16 x i8> %o, ptr %p
  call void @llvm.aarch64.neon.st1x3.v8i8.p0(<8 x i8> %b, <8 x i8> %l, <8 x i8> %a, ptr %p)
  ret void
}
