; llc -mattr=+avx2
; in process
; expect 19 22 23 main: wrong x86-vzeroupper
; X86VZeroUpper adds its instruction after the epilogue has restored ymm0, which this
; convention keeps whole.
target triple = "x86_64-linux-gnu"
define preserve_allcc void @f(ptr %from, ptr %to) nounwind {
  %v = load volatile <8 x i32>, ptr %from
  store volatile <8 x i32> %v, ptr %to
  ret void
}
