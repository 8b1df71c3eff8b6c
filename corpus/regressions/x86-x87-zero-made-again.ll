; llc -mtriple=i386-unknown-linux-gnu -fast-isel=1
; expect 22 23 main: correct
; FastISel does not say that the load of a zero raises no exception, and the splitter makes it
; again.
define void @f(ptr %buffer, x86_fp80 %0, x86_fp80 %1, x86_fp80 %2, x86_fp80 %3, i1 %4, x86_fp80 %5, x86_fp80 %6) {
  br label %b0

b0:
  %8 = phi x86_fp80 [ poison, %7 ], [ %12, %b1 ]
  %9 = fcmp olt x86_fp80 %3, %2
  %10 = select i1 %9, x86_fp80 %1, x86_fp80 %5
  %11 = fcmp uge x86_fp80 %6, %0
  br i1 %11, label %b3, label %b1

b1:
  %12 = load x86_fp80, ptr %buffer, align 16
  br i1 %4, label %b0, label %b2

b2:
  %13 = load x86_fp80, ptr %buffer, align 16
  br label %b3

b3:
  %14 = phi x86_fp80 [ poison, %b0 ], [ %13, %b2 ]
  %15 = getelementptr i8, ptr %buffer, i32 3712
  store x86_fp80 %14, ptr %15, align 16
  store x86_fp80 %8, ptr %buffer, align 16
  store x86_fp80 %10, ptr %buffer, align 16
  ret void
}
