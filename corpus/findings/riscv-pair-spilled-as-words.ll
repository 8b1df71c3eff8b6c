; llc -mtriple=riscv64
; expect 22 23 main: wrong greedy
; storeRegToStackSlot and loadRegFromStackSlot use the pseudos of RV32 for every GPRPair, so
; the upper half of each register is lost.
define void @f(ptr %to, i128 %x) {
  %pair = call i128 asm sideeffect "", "=R,0"(i128 %x)
  call void asm sideeffect "", "~{x6},~{x8},~{x10},~{x12},~{x14},~{x16},~{x18},~{x20},~{x22},~{x24},~{x26},~{x28},~{x30}"()
  call void asm sideeffect "", "R"(i128 %pair)
  ret void
}
