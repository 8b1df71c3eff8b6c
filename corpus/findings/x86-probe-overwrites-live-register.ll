; llc -mtriple=x86_64-unknown-linux-gnu
; expect 22 23 main: wrong prologepilog
; The loop that probes a large frame keeps its end in r11, and X86FrameLowering::canUseAsPrologue
; asks only whether the flags are live. So a prologue that shrink-wrapping has moved to %large
; overwrites %kept: f(1) returns part of an address, not 7.
define i32 @f(i32 %n) "probe-stack"="inline-asm" {
entry:
  %object = alloca [40000 x i8]
  %kept = call i32 asm sideeffect "movl $$7, $0", "={r11}"()
  %skip = icmp eq i32 %n, 0
  br i1 %skip, label %done, label %large

large:
  store volatile i32 %kept, ptr %object
  %read = load volatile i32, ptr %object
  ret i32 %read

done:
  ret i32 0
}
