; llc -mcpu=x86-64
; expect 19 22 23 main: gave-up machine-scheduler
; Three registers are left for three tied operands, so an assignment exists.
; Greedy reports that it ran out of registers on LLVM 19 and 22; pbqp does not.
target triple = "x86_64-linux-gnu"
@hits = internal global i64 0
@misses = internal global i64 0
define void @count(i64 %n) "frame-pointer"="all" {
  %h = load i64, ptr @hits
  %h1 = add i64 %h, 1
  store i64 %h1, ptr @hits
  %m = load i64, ptr @misses
  %m1 = add i64 %m, 1
  store i64 %m1, ptr @misses
  %a = call { i64, i64, i64 } asm sideeffect "", "=r,=r,=r,0,1,2,~{rax},~{rbx},~{rcx},~{rdx},~{r8},~{r9},~{r10},~{r11},~{r12},~{r13},~{r14},~{memory}"(i64 1, i64 2, i64 3)
  %k = load i64, ptr @misses
  %k1 = add i64 %k, 1
  store i64 %k1, ptr @misses
  %b = call { i64, i64, i64 } asm sideeffect "", "=r,=r,=r,0,1,2,~{rax},~{rbx},~{rcx},~{rdx},~{r8},~{r9},~{r10},~{r11},~{r12},~{r13},~{r14},~{memory}"(i64 4, i64 5, i64 %n)
  ret void
}
