; llc
; expect 19 22: wrong prologepilog
; expect 23 main: correct
; With preserve_all the saved registers take over 504 bytes, and
; computeCalleeSaveRegisterPairs still pairs the last ones. The assembler refuses
; `stp x22, x21, [sp, #512]`, and in an object the offset wraps around.
target triple = "aarch64-linux-gnu"

declare void @g()

define preserve_allcc void @f() {
  call void @g()
  call void asm sideeffect "", "~{x19},~{x20},~{x21},~{x22},~{x23},~{x24},~{x25},~{x26},~{x27},~{x28}"()
  ret void
}
