; llc -mtriple=x86_64-pc-windows-msvc -disable-phi-elim-edge-splitting=1
; expect 22 23 main: correct
; The push of an undefined register only makes room, above a realignment.
define void @f(ptr %buffer, i1 %a0, i1 %a3, i32 %a4, i32 %a5, i64 %0, i32 %1, i32 %2, i1 %3, i1 %4) #0 {
  br label %b0

b0:
  %6 = phi i32 [ 2, %5 ], [ %2, %b6 ]
  %7 = zext i1 %a3 to i32
  %8 = or i1 %4, %3
  store i64 %0, ptr %buffer, align 16
  %9 = cmpxchg ptr %buffer, i32 %a4, i32 %a4 acq_rel monotonic, align 16
  %10 = icmp eq i32 %a5, %1
  %11 = zext i1 %10 to i32
  %12 = add i32 %11, %7
  br i1 %8, label %b9, label %b6

b6:
  %13 = icmp ne i32 %6, 0
  br i1 %13, label %b0, label %b9

b9:
  %14 = phi i1 [ %a3, %b0 ], [ %a0, %b6 ]
  %15 = sext i1 %14 to i8
  %16 = getelementptr i8, ptr %buffer, i32 2816
  store i8 %15, ptr %16, align 16
  store i32 %12, ptr %buffer, align 16
  ret void
}

attributes #0 = { "stackrealign" }
