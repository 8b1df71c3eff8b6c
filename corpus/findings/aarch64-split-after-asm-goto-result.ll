; llc -aarch64-enable-subreg-liveness-tracking
; expect 22 23 main: wrong
; The cause of aarch64-split-after-asm-goto.mir, from IR. The coalescer makes the result of
; the asm goto a lane of the loaded tuple, and the split copy of %a then comes after the jump.
; Run under qemu with p[0] = 42, f stores 0 there, and 42 at -O0. LLVM 19 does the same with
; -enable-subreg-liveness.
target triple = "aarch64-linux-gnu"

define void @f(ptr %p, <4 x i32> %x) {
entry:
  %t = call { <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32> } @llvm.aarch64.neon.ld1x4.v4i32.p0(ptr %p)
  %a = extractvalue { <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32> } %t, 0
  %c = extractvalue { <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32> } %t, 2
  %r = callbr <4 x i32> asm sideeffect "b ${3:l}", "=w,w,0,!i,~{q8}"(<4 x i32> %x, <4 x i32> %c) to label %loop [label %out]
loop:
  call void asm sideeffect "", "~{q0},~{q1},~{q2},~{q3},~{q4},~{q5},~{q7},~{q9},~{q10},~{q11},~{q12},~{q13},~{q14},~{q15},~{q16},~{q17},~{q18},~{q19},~{q20},~{q21},~{q22},~{q23},~{q24},~{q25},~{q26},~{q27},~{q28},~{q29},~{q30},~{q31}"()
  %go = load volatile i1, ptr %p
  br i1 %go, label %loop, label %out
out:
  store <4 x i32> %a, ptr %p
  ret void
}
