; llc -mtriple=x86_64-unknown-linux-gnu
; expect 22 23 main: correct
; From SQLite. The pseudo that sets r16 is outside the class that LLVM asks of pseudos, and its
; expansion is right.
define dso_local void @f(ptr noundef %0, i1 %1, i1 %2, i1 %3, i64 %4, i1 %5) #0 {
  %7 = getelementptr inbounds nuw i8, ptr null, i64 8
  switch i8 4, label %8 [
    i8 0, label %37
    i8 37, label %9
  ]

8:
  ret void

9:
  br i1 %5, label %10, label %11

10:
  ret void

11:
  %12 = phi i8 [ 6, %28 ], [ 0, %9 ]
  %13 = phi i8 [ %29, %28 ], [ 0, %9 ]
  %14 = phi i8 [ 1, %28 ], [ 3, %9 ]
  %15 = sext i8 %14 to i32
  switch i8 %14, label %30 [
    i8 45, label %28
    i8 52, label %18
    i8 53, label %18
    i8 57, label %18
    i8 42, label %19
    i8 46, label %27
    i8 44, label %16
    i8 108, label %17
    i8 49, label %18
    i8 50, label %18
    i8 51, label %18
  ]

16:
  br label %28

17:
  ret void

18:
  ret void

19:
  %20 = getelementptr inbounds ptr, ptr %7, i64 %4
  %21 = load i16, ptr %20, align 4
  %22 = zext i16 %21 to i32
  %23 = icmp eq i32 %22, 0
  br i1 %23, label %25, label %24

24:
  call void @callee()
  br label %25

25:
  %26 = select i1 %1, i8 1, i8 %13
  br label %28

27:
  ret void

28:
  %29 = phi i8 [ 1, %11 ], [ %26, %25 ], [ %13, %16 ]
  br label %11

30:
  switch i32 %15, label %31 [
    i32 88, label %32
  ]

31:
  ret void

32:
  br i1 %2, label %34, label %33

33:
  ret void

34:
  br i1 %3, label %36, label %35

35:
  ret void

36:
  store i8 %12, ptr %0, align 1
  ret void

37:
  ret void
}

declare void @callee()

attributes #0 = { "stackrealign" "target-cpu"="diamondrapids" }
