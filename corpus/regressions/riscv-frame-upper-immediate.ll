; llc -mtriple=riscv64-unknown-linux-gnu
; expect 22 23 main: correct
; Main adds the upper bits of a large offset with one pseudo.
define void @f() {
  %near = alloca [200 x i8]
  %far = alloca [5000 x i8]
  store volatile i64 0, ptr %near
  store volatile i64 0, ptr %far
  ret void
}
