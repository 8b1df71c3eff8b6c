; llc -mtriple=x86_64-linux-gnu -mattr=+avx512fp16,+avx512vl
; expect 19 22 23 main: wrong greedy
; The reload is folded by commuting VFMULCSH, whose upper 96 bits come from its first source. Read from the assembly, not run.
declare <4 x float> @produce()
define <4 x float> @product(<4 x float> %a) nounwind {
  %b = call <4 x float> @produce()
  %p = call <4 x float> @llvm.x86.avx512fp16.mask.vfmul.csh(<4 x float> %a, <4 x float> %b, <4 x float> zeroinitializer, i8 -1, i32 4)
  ret <4 x float> %p
}
declare <4 x float> @llvm.x86.avx512fp16.mask.vfmul.csh(<4 x float>, <4 x float>, <4 x float>, i8, i32)
