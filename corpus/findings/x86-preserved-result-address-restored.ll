; llc -mtriple=x86_64-unknown-linux-gnu
; expect 19 22 23 main: wrong prologepilog
; The ABI has a function return the address of such a result in rax. X86TargetLowering::LowerReturn
; copies it there, and leaves rax among the saved registers for preserve_most and preserve_all.
define preserve_mostcc void @f(ptr sret({ i64, i64, i64 }) %result) {
  store i64 1, ptr %result
  ret void
}
