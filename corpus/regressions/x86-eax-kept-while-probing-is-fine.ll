; llc -mtriple=i386-pc-windows-msvc -mcpu=pentium4
; expect 22 23 main: correct
; eax is pushed below the realigned stack pointer and reloaded, before a slot that may overlap it is
; written.
define x86_regcallcc <4 x float> @f(ptr %buffer) {
b0:
  %0 = alloca <4 x float>, i32 4400, align 16
  %1 = load <4 x float>, ptr %buffer, align 16
  %2 = call { <4 x float>, <4 x float> } asm sideeffect "", "=x,=x,~{xmm0},~{xmm2}"()
  %3 = load volatile <4 x float>, ptr %0, align 16
  ret <4 x float> %1
}
