; llc -mtriple=x86_64-unknown-linux-gnu
; expect 19: correct
; expect 22 23 main: wrong prologepilog
; X86FrameLowering::spillFPBPUsingSP pushes rbp around the call, and pads the stack by emitSPUpdate.
; With inline probes that makes a pseudo which only a prologue expands, and the printer turns it
; into a comment. So the callee finds the stack misaligned by 8 bytes.
declare ghccc void @callee()

define void @f() nounwind "probe-stack"="inline-asm" "frame-pointer"="all" {
  call ghccc void @callee()
  ret void
}
