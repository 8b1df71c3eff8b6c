; llc -mtriple=thumbv7-linux-gnueabihf
; expect 22 23 main: correct
; Once a pool is copied into the code, an operand's number is no index of the pool.
declare void @callee()
define double @scales(double %a) nounwind {
  %first = fmul double %a, 1.1
  call void @callee()
  %far = call i32 @llvm.arm.space(i32 4096, i32 0)
  %second = fadd double %first, 1.1
  ret double %second
}
