; llc -mtriple=aarch64-linux-gnu -mattr=+sve
; trusts nothing
; expect 19 22 23 main: correct
; A realigned frame and a scalable one are probed by loops that overshoot.
declare void @use(ptr)
define void @realigned() nounwind "probe-stack"="inline-asm" {
  %cell = alloca [40000 x i8], align 256
  call void @use(ptr %cell)
  ret void
}
define void @scalable() nounwind "probe-stack"="inline-asm" {
  %cell = alloca <vscale x 16 x i8>, i32 40
  call void @use(ptr %cell)
  ret void
}
