; llc -mtriple=riscv64-unknown-linux-gnu -O0 -mattr=+v -verify-machineinstrs
; expect 22 23: malformed riscv-insert-vsetvli
; expect main: correct
; Without live intervals, the pass reads the length that a load has left, and keeps the kill flag of
; an earlier use.
define void @f(ptr %buffer) {
busy:
  %0 = call { <vscale x 4 x i32>, i64 } @llvm.riscv.vleff.nxv4i32.i64.p0(<vscale x 4 x i32> zeroinitializer, ptr %buffer, i64 4)
  %1 = extractvalue { <vscale x 4 x i32>, i64 } %0, 1
  store i64 %1, ptr %buffer, align 16
  br label %b4

b4:
  %2 = phi <vscale x 4 x i32> [ zeroinitializer, %busy ]
  %3 = phi <vscale x 4 x i32> [ zeroinitializer, %busy ]
  switch i32 3, label %b6 [
    i32 5, label %b14
    i32 3, label %b7
  ]

b6:
  ret void

b7:
  %4 = call { <vscale x 4 x i32>, i64 } @llvm.riscv.vleff.nxv4i32.i64.p0(<vscale x 4 x i32> %2, ptr %buffer, i64 4)
  ret void

b14:
  store <vscale x 4 x i32> %3, ptr %buffer, align 16
  ret void
}

declare { <vscale x 4 x i32>, i64 } @llvm.riscv.vleff.nxv4i32.i64.p0(<vscale x 4 x i32>, ptr captures(none), i64) #0

attributes #0 = { nocallback nofree nosync nounwind willreturn }
