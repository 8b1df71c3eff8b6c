; llc -mtriple=riscv64-unknown-linux-gnu -O0 -mattr=+v
; expect 19: correct
; expect 22 23 main: crash postrapseudos
; FollowCopyChain takes the way from a result back to its assembly to be all copies. A named vector
; register gives this result another type, so the way has a conversion, whose first operand is no
; register.
define void @f(ptr %buffer) {
b0:
  callbr void asm sideeffect "", "!i,!i,!i"()
          to label %b1 [label %b10, label %b4, label %b7]

b1:
  ret void

b4:
  %0 = callbr <vscale x 1 x i32> asm sideeffect "", "={v27},!i,!i"()
          to label %way61 [label %b7, label %way62]

way61:
  ret void

way62:
  br label %b7

b7:
  %1 = phi <vscale x 1 x i32> [ zeroinitializer, %b0 ], [ zeroinitializer, %b4 ], [ %0, %way62 ]
  %2 = call <vscale x 1 x i64> @llvm.riscv.vwadd.nxv1i64.nxv1i32.nxv1i32.i64(<vscale x 1 x i64> splat (i64 1), <vscale x 1 x i32> %1, <vscale x 1 x i32> %1, i64 7)
  store <vscale x 1 x i64> %2, ptr %buffer, align 16
  ret void

b10:
  ret void
}

declare <vscale x 1 x i64> @llvm.riscv.vwadd.nxv1i64.nxv1i32.nxv1i32.i64(<vscale x 1 x i64>, <vscale x 1 x i32>, <vscale x 1 x i32>, i64) #0

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
