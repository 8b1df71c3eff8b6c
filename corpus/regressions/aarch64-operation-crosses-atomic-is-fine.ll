; llc -mtriple=aarch64-unknown-linux-gnu -mcpu=neoverse-v2
; expect 22 23 main: correct
; The scheduler moves assembly without side effects above an atomic, just below a join.
define void @f(ptr %buffer) {
b0:
  callbr void asm sideeffect "", "!i,!i"()
          to label %b1 [label %b2, label %b2]

b1:
  br label %b2

b2:
  %0 = phi i64 [ 2, %b0 ], [ 2, %b0 ], [ 3, %b1 ]
  %1 = atomicrmw or ptr %buffer, i64 5 seq_cst, align 16
  %2 = call i64 asm "", "={x3},0"(i64 %0)
  call void asm sideeffect "", "~{x3},~{x8}"()
  store i64 %2, ptr %buffer, align 16
  ret void
}
