; llc -mtriple=riscv32 -mattr=+experimental-xsfmclic
; expect 22: correct
; The handler exchanges the stack pointer with a control register, and back.
define void @handler() "interrupt"="SiFive-CLIC-stack-swap" {
  ret void
}
