; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100
; expect 22 23 main: correct
; The sign comes from a register whose high half is undefined. The coalescer joins that with the
; argument, which then looks as if it were needed whole, and another value takes its high half.
define <3 x half> @f(<3 x half> %x) {
  %rounded = call <3 x half> @llvm.round.v3f16(<3 x half> %x)
  ret <3 x half> %rounded
}
