; llc -mattr=+v
; expect 19: correct
; expect 22 23 main: wrong prologepilog
; determineCalleeSaves looks only for definitions of the registers in the
; convention's list. The group v0m2 is not in it, so v1 is overwritten and not saved.
target triple = "riscv64-linux-gnu"

define riscv_vector_cc void @f() nounwind {
  %pair = call <vscale x 4 x i32> asm sideeffect "vmv2r.v $0, v8", "={v0}"()
  ret void
}
