; llc -mattr=+sve2,+sve-b16b16
; expect 22 23 main: wrong aarch64-expand-pseudo
; BFSUB has no reversed form. Where the result is in the register of the second source,
; AArch64ExpandPseudo::expand_DestructiveOp swaps the sources all the same: f(a, b) is a - b.
; LLVM's own test sve-indexed-arithmetic.ll expects such code.
target triple = "aarch64-linux-gnu"
define <vscale x 4 x bfloat> @f(<vscale x 4 x bfloat> %a, <vscale x 4 x bfloat> %b) nounwind {
  %d = fsub <vscale x 4 x bfloat> %b, %a
  ret <vscale x 4 x bfloat> %d
}
