; llc -O0
; expect 19 22 23 main: wrong phi-node-elimination
; PHIEliminationImpl::LowerPHINode gives two PHIs with equal inputs one incoming register
; and copies into it only for the first, which here is after the asm goto that jumps to
; the second.
; Run natively, f(40, 2, p) returns 0 and must return 42.
target triple = "x86_64-linux-gnu"
define i32 @f(i32 %a, i32 %b, ptr %p) {
entry:
  %x = add i32 %a, %b
  callbr void asm "jmp ${0:l}", "!i"() to label %loop [label %out]
loop:
  %i = phi i32 [ %x, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = load volatile i1, ptr %p
  br i1 %again, label %loop, label %out
out:
  %r = phi i32 [ %x, %entry ], [ %next, %loop ]
  ret i32 %r
}
