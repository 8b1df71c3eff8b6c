; llc -mtriple=x86_64-unknown-linux-gnu -mcpu=x86-64-v4
; expect 19 22 23 main: correct
; The three-address form of the masked load has no memory operands, and is not the volatile load.
define void @f(ptr %buffer, <4 x i1> %0, <4 x double> %1) {
b0:
  %2 = load <4 x double>, ptr %buffer, align 16
  %3 = select <4 x i1> %0, <4 x double> %2, <4 x double> %1
  store volatile <4 x double> %1, ptr %buffer, align 16
  %4 = load volatile <4 x double>, ptr %buffer, align 16
  store <4 x double> %3, ptr %buffer, align 16
  ret void
}
