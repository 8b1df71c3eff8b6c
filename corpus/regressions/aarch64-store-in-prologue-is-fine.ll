; llc -mtriple=arm64-apple-macosx14
; expect 19 22 23 main: correct
; A store of zero to an object takes in the prologue's subtraction, and is no probe.
define void @f() {
b0:
  %0 = alloca i8, align 16
  store volatile i8 0, ptr %0, align 16
  %1 = load volatile i8, ptr %0, align 16
  ret void
}
