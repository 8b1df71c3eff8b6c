; llc -mtriple=aarch64-pc-windows-msvc
; expect 19 22 23 main: wrong prologepilog
; With preserve_all an odd number of X registers is saved. Their frame objects leave the
; padding at the bottom, and the object is put there. But on Windows the prologue fills the
; area from the bottom, so the store to the object overwrites the saved x28.
declare void @callee_a() #0

define preserve_allcc void @f() {
b0:
  %0 = alloca <2 x i32>, align 16
  call void @callee_a()
  store <2 x i32> splat (i32 171182799), ptr %0, align 16
  ret void
}

attributes #0 = { "target-cpu"="generic" }
