; llc -mtriple=riscv64-unknown-linux-gnu -mattr=+v
; expect 22 23 main: correct
; A splat of one element may run under a type with one register, and here has its own with four.
declare <vscale x 8 x i32> @llvm.riscv.vnmsub.nxv8i32.nxv8i32.i64(<vscale x 8 x i32>, <vscale x 8 x i32>, <vscale x 8 x i32>, i64, i64 immarg) #0

define void @f(ptr %buffer) {
b0:
  %0 = call <vscale x 8 x i32> @llvm.riscv.vnmsub.nxv8i32.nxv8i32.i64(<vscale x 8 x i32> splat (i32 -1263665452), <vscale x 8 x i32> splat (i32 -1), <vscale x 8 x i32> splat (i32 1), i64 1, i64 0)
  store <vscale x 8 x i32> %0, ptr %buffer, align 16
  ret void
}

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
