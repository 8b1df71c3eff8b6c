; llc -mtriple=aarch64-pc-windows-msvc -O0
; expect 19 22: wrong postrapseudos
; expect 23 main: correct
; GlobalISel's InlineAsmLowering ties the 32-bit input to $x9 without widening it. The copy
; from a W to an X register then matches no case of copyPhysReg but the last, which reads
; NZCV.
define void @f() {
b0:
  %0 = call i32 asm sideeffect "", "={x9},0"(i32 4)
  ret void
}
