; llc
; expect 19 22: wrong prologepilog
; expect 23 main: correct
; The convention lists both d8 and q8, so the area for saved registers is taken to be larger
; than its slots. An object at its edge loses its alignment, or overlaps a scalable one.
target triple = "aarch64-linux-gnu"
define preserve_allcc void @f() nounwind {
  %cell = alloca [32 x i8], align 32
  call void asm sideeffect "", "r,~{v8},~{v9},~{v10},~{v11},~{x9}"(ptr %cell)
  ret void
}
