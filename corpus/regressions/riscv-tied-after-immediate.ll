; llc -mtriple=riscv64 -mattr=+v,+xsfvcp
; expect 22: correct
; trusts nothing
; The tied operand of a coprocessor's instruction is not its first.
define <vscale x 8 x i8> @f(<vscale x 8 x i8> %a, <vscale x 8 x i8> %b, i64 %n) {
  %r = call <vscale x 8 x i8> @llvm.riscv.sf.vc.v.vvv.se.nxv8i8.i64.nxv8i8.nxv8i8.nxv8i8.i64(i64 1, <vscale x 8 x i8> %a, <vscale x 8 x i8> %b, <vscale x 8 x i8> %b, i64 %n)
  ret <vscale x 8 x i8> %r
}
