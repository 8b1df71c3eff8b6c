; llc -mtriple=aarch64-windows-msvc -mattr=+sve
; trusts nothing
; expect 22: correct
; The object lies beside the saved link register, which on Windows is below the
; saved scalable registers.
define void @f(<vscale x 4 x i32> %unused, i64 %number) {
  %cell = alloca i64
  store i64 %number, ptr %cell
  call void asm sideeffect "", "r,~{d9},~{lr},~{memory}"(ptr %cell)
  ret void
}
