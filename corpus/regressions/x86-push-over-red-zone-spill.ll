; llc -mtriple=x86_64-linux-gnu
; expect 22 23 main: wrong prologepilog
; rbp is saved around the assembly by a push that lands on a spill slot in the red zone. Run: f(16) is not 16.
; LLVM 19 is wrong for another reason: it does not save rbp at all.
define i64 @f(i64 %a) nounwind "frame-pointer"="all" {
  call void asm sideeffect "", "~{rax},~{rbx},~{rcx},~{rdx},~{rsi},~{rdi},~{rbp},~{r8},~{r9},~{r10},~{r11},~{r12},~{r13},~{r14},~{r15}"()
  ret i64 %a
}
