; llc -mcpu=x86-64-v4 -regalloc=pbqp
; expect 19 22 23 main: wrong regallocpbqp
; RegAllocPBQP::spillVReg spills an interval that is marked unspillable. The new intervals
; then stay empty, and finalizeAlloc gives each the first register of its class, here a
; clobbered one. Assembly that needs too many registers is miscompiled likewise, with no
; error.
; Run natively with %a > %b, f stores 0 and must store -1.
target triple = "x86_64-linux-gnu"
define void @f(ptr %p, <4 x i32> %a, <4 x i32> %b) {
  %c = icmp sgt <4 x i32> %a, %b
  %m = sext <4 x i1> %c to <4 x i32>
  call void asm sideeffect "vpxor %xmm0, %xmm0, %xmm0; vmovdqu32 $1, ($0)", "r,v,~{memory},~{zmm0},~{zmm1},~{zmm2},~{zmm3},~{zmm4},~{zmm5},~{zmm6},~{zmm7},~{zmm8},~{zmm9},~{zmm10},~{zmm11},~{zmm12},~{zmm13},~{zmm14},~{zmm15}"(ptr %p, <4 x i32> %m)
  ret void
}
