; llc
; expect 19 22 23 main: wrong prologepilog
; To realign the stack, the prologue takes x9 from findScratchNonCalleeSaveRegister, which
; presumes that it is free in an entry block. This convention keeps x9, and nothing saves it.
target triple = "aarch64-linux-gnu"
define preserve_mostcc void @f() nounwind {
  %cell = alloca i8, align 64
  store volatile i8 0, ptr %cell
  ret void
}
