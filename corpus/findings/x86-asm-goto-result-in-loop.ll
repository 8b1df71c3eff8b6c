; llc -mtriple=x86_64-unknown-linux-gnu
; expect 19 22 23 main: wrong register-coalescer
; The loop's header dominates the store, so the store is taken to be on the path that falls through.
; It reads a copy that is made only on that path.
define void @f(ptr %buffer, i1 %c) {
entry:
  br label %loop
loop:
  %result = callbr i32 asm sideeffect "", "=r,!i"()
          to label %loop [label %label]
label:
  br i1 %c, label %use, label %done
use:
  store i32 %result, ptr %buffer
  ret void
done:
  ret void
}
