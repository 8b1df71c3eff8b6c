; llc -mtriple=riscv64-unknown-linux-gnu
; expect 19: correct
; expect main: wrong prologepilog
; Since the prologue looks for free registers, it takes t2 for the end of the loop when t0 and t1
; are live. The expansion of the loop then takes t2 for its step as well, so the loop runs until the
; stack is exhausted.
define i64 @f(i64 %n) "probe-stack"="inline-asm" {
entry:
  %object = alloca [40000 x i8]
  %first = call i64 asm sideeffect "", "={x5}"()
  %second = call i64 asm sideeffect "", "={x6}"()
  %skip = icmp eq i64 %n, 0
  br i1 %skip, label %done, label %large

large:
  store volatile i64 %first, ptr %object
  store volatile i64 %second, ptr %object
  br label %done

done:
  ret i64 0
}
