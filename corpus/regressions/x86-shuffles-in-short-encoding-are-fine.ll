; llc -mtriple=x86_64-unknown-linux-gnu -mcpu=x86-64-v4
; expect 22 23 main: correct
; In their shorter encodings these shuffles have other opcodes and other immediates.
define void @lanes(ptr %to, <8 x float> %a, <8 x float> %b, <8 x float> %c) {
  %high = shufflevector <8 x float> %a, <8 x float> %c, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 12, i32 13, i32 14, i32 15>
  store <8 x float> %high, ptr %to
  ret void
}

define <8 x i32> @lanes_from_memory(ptr %from, <8 x i32> %a) {
  %b = load <8 x i32>, ptr %from
  %mixed = shufflevector <8 x i32> %a, <8 x i32> %b, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11>
  ret <8 x i32> %mixed
}

define <4 x i32> @elements(<4 x i32> %a, <4 x i32> %b) {
  %shifted = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 1, i32 2, i32 3, i32 4>
  ret <4 x i32> %shifted
}

define <4 x i32> @elements_from_memory(ptr %from, <4 x i32> %b) {
  %a = load <4 x i32>, ptr %from
  %shifted = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 1, i32 2, i32 3, i32 4>
  ret <4 x i32> %shifted
}

define void @lanes_beside_a_wide_shuffle(ptr %to, <8 x float> %a, <8 x float> %b, <8 x float> %c) {
  %high = shufflevector <8 x float> %a, <8 x float> %c, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 12, i32 13, i32 14, i32 15>
  %both = call <16 x float> @llvm.vector.interleave2.v16f32(<8 x float> %b, <8 x float> %c)
  store volatile <16 x float> %both, ptr %to
  store volatile <8 x float> %high, ptr %to
  ret void
}
