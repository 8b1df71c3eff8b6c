; llc -mattr=+v,+save-restore
; expect 19 22 23: wrong prologepilog
; expect main: correct
; getFrameIndexReference puts the scalable objects above all of the frame but the
; saved registers, and does not count those that __riscv_save_0 has saved. So the
; spill of v8 and v9 overwrites the return address.
target triple = "riscv64-linux-gnu"

declare void @g()

define <vscale x 2 x i64> @f(<vscale x 2 x i64> %v) nounwind {
  call void @g()
  ret <vscale x 2 x i64> %v
}
