; llc
; expect 19 22 23 main: wrong
; InlineSpiller::insertSpill stores the result of an asm goto behind the instruction, so only
; on the path that falls through. The label reloads a slot that nothing wrote.
; Run natively, f(42) returns 0 and must return 42.
target triple = "x86_64-linux-gnu"

define i64 @f(i64 %x) {
  %r = callbr i64 asm sideeffect "jmp ${2:l}", "=r,0,!i"(i64 %x) to label %a [label %b]
a:
  call void asm sideeffect "", "~{rax},~{rbx},~{rcx},~{rdx},~{rsi},~{rdi},~{rbp},~{r8},~{r9},~{r10},~{r11},~{r12},~{r13},~{r14},~{r15}"()
  ret i64 %r
b:
  call void asm sideeffect "nop", "~{rax},~{rbx},~{rcx},~{rdx},~{rsi},~{rdi},~{rbp},~{r8},~{r9},~{r10},~{r11},~{r12},~{r13},~{r14},~{r15}"()
  ret i64 %r
}
