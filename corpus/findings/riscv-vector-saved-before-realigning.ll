; llc -mattr=+v
; expect 19 22 23 main: wrong prologepilog
; The prologue saves the vector registers before it realigns the stack and sets the
; base pointer, and getFrameIndexReference addresses their slots from that pointer.
; So v1 is stored 112 bytes from wherever the caller's s1 points.
target triple = "riscv64-linux-gnu"

declare void @g(ptr, ptr)

define riscv_vector_cc void @f(i64 %n) nounwind {
  %aligned = alloca i64, align 64
  %sized = alloca i8, i64 %n
  call riscv_vector_cc void @g(ptr %aligned, ptr %sized)
  call void asm sideeffect "", "~{v1}"()
  ret void
}
