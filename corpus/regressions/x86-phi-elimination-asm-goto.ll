; llc
; expect 19: wrong phi-node-elimination
; expect 22 23 main: correct
; Wrong on LLVM 15 to 19, right on 22. The machine verifier is silent.
; With *c == 0 and *d == 0, f must return x. PHI elimination overwrites the incoming
; value with the self loop's undefined one before it is read.
target triple = "x86_64-linux-gnu"
define i64 @f(ptr %c, ptr %d, i64 %x) {
entry:
  br label %loop
loop:
  %v = phi i64 [ %x, %entry ], [ undef, %loop ], [ %w, %asm ]
  %c0 = load volatile i32, ptr %c
  %t = icmp eq i32 %c0, 0
  br i1 %t, label %next, label %loop
next:
  %d0 = load volatile i32, ptr %d
  %u = icmp eq i32 %d0, 0
  br i1 %u, label %exit, label %asm
asm:
  %w = xor i64 %v, 9
  callbr void asm sideeffect "", "!i"() to label %exit2 [label %loop]
exit:
  ret i64 %v
exit2:
  ret i64 1
}
