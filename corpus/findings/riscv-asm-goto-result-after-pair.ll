; llc -mtriple=riscv64-unknown-linux-gnu -mattr=+d
; expect 22 23 main: crash postrapseudos
; visitCallBrLandingPad takes the i128 to fill two virtual registers, where the constraint
; gives it one of a pair. The double is then copied from the pair, which no instruction can
; do.
declare i128 @llvm.fptosi.sat.i128.f64(double) #0

define void @f(double %a1) {
b0:
  br label %b2

b2:
  %0 = phi double [ %a1, %b0 ], [ %3, %way68 ]
  %1 = call i128 @llvm.fptosi.sat.i128.f64(double %0)
  %2 = callbr { i128, double } asm sideeffect "", "=&R,=f,0,!i"(i128 %1)
          to label %way67 [label %way68]

way67:
  ret void

way68:
  %3 = extractvalue { i128, double } %2, 1
  br label %b2
}

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
