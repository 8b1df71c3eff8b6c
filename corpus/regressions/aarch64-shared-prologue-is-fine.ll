; llc -mtriple=aarch64-linux-gnu -homogeneous-prolog-epilog
; expect 19 22 23 main: correct
; Helper functions save and restore the callee-saved registers.
define i64 @g() noinline nounwind { ret i64 2 }
define i64 @f(i64 %a) minsize nounwind {
  %r = call i64 @g()
  %s = add i64 %r, %a
  ret i64 %s
}
