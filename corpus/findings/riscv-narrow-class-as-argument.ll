; llc -mattr=+c
; expect 22 23 main: gave-up
; %narrow may only have x8 to x15. The frame and the base pointer take two of those, and
; the first six arguments the others. The spiller reloads %narrow into its own class and
; not into x16, where it goes, since TargetInstrInfo::foldMemoryOperand folds a copy only
; within the class. LLVM 19 lacks the constraint, and fails alike from MIR.
target triple = "riscv64-linux-gnu"

declare void @g(ptr, ptr, i64, i64, i64, i64, i64)

define void @f(i64 %n) nounwind {
  %aligned = alloca i64, align 64
  %sized = alloca i8, i64 %n
  %narrow = call i64 asm sideeffect "li $0, 1", "=^cr"()
  call void @g(ptr %aligned, ptr %sized, i64 2, i64 3, i64 4, i64 5, i64 %narrow)
  ret void
}
