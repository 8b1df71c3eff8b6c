; llc -mtriple=aarch64-unknown-linux-gnu -mcpu=neoverse-v2
; expect 19 22 23 main: correct
; The scheduler moves a copy, and what reads it, past assembly just below a join.
declare <vscale x 4 x i32> @llvm.aarch64.sve.splice.nxv4i32(<vscale x 4 x i1>, <vscale x 4 x i32>, <vscale x 4 x i32>) #0

declare void @callee_a()

define void @f(ptr %buffer, i1 %0, <vscale x 4 x i8> %1) {
b0:
  br i1 %0, label %b5, label %b4

b4:
  call void @callee_a()
  br label %b5

b5:
  %2 = icmp slt <vscale x 4 x i8> %1, zeroinitializer
  %3 = call <vscale x 4 x i32> @llvm.aarch64.sve.splice.nxv4i32(<vscale x 4 x i1> %2, <vscale x 4 x i32> zeroinitializer, <vscale x 4 x i32> zeroinitializer)
  call void asm sideeffect "", "*Q"(ptr elementtype(i64) %buffer)
  store <vscale x 4 x i32> %3, ptr %buffer, align 16
  ret void
}

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
