; llc -mtriple=x86_64 -regalloc=fast -optimize-regalloc=0 -stop-after=postrapseudos
; trusts nothing
; expect 19 22 23 main: correct
; The extension becomes `$rax = KILL $eax`, which keeps the zeros of the add.
define i64 @f(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  %wide = zext i32 %sum to i64
  ret i64 %wide
}
