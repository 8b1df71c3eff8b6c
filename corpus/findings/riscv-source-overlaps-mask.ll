; llc -mattr=+v
; expect 19 22 23 main: wrong
; No class keeps the source of a masked operation out of v0, so the same bits as
; mask and as data give `vadd.vv v8, v0, v8, v0.t`. The specification reserves an
; encoding that reads one register at two widths.
target triple = "riscv64-linux-gnu"

define <vscale x 8 x i8> @f(<vscale x 64 x i1> %bits, <vscale x 8 x i8> %old, <vscale x 8 x i1> %unused) {
  %mask = call <vscale x 8 x i1> @llvm.vector.extract.nxv8i1.nxv64i1(<vscale x 64 x i1> %bits, i64 0)
  %bytes = bitcast <vscale x 64 x i1> %bits to <vscale x 8 x i8>
  %sum = call <vscale x 8 x i8> @llvm.riscv.vadd.mask.nxv8i8.nxv8i8(<vscale x 8 x i8> %old, <vscale x 8 x i8> %bytes, <vscale x 8 x i8> %old, <vscale x 8 x i1> %mask, i64 8, i64 0)
  ret <vscale x 8 x i8> %sum
}
