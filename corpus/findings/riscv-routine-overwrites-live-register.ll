; llc -O2 -mattr=+save-restore
; expect 22 23 main: wrong prologepilog
; expect 19: unknown
; RISCVFrameLowering::canUseAsPrologue asks only whether t0 is free, but compiler-rt's
; __riscv_save_2 also overwrites t1. So a prologue that shrink-wrapping has moved to
; %saves loses %kept. LLVM 19 emits the same code, but --llc does not see its
; function after shrink-wrapping.
target triple = "riscv64-linux-gnu"

define void @f(i1 %c) nounwind {
  %kept = call i64 asm sideeffect "li $0, 1", "={x6}"()
  br i1 %c, label %saves, label %done

saves:
  call void asm sideeffect "mv s1, $0", "{x6},~{x9}"(i64 %kept)
  br label %done

done:
  ret void
}
