; llc -mtriple=riscv64-unknown-linux-gnu
; expect 22 23 main: wrong prologepilog
; CSR_RT_MostRegs has a0 and a1 whatever the function returns, so f returns what its caller
; had in a0.
define preserve_mostcc i64 @f() {
  ret i64 0
}
