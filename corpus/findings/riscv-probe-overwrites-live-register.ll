; llc -O2
; expect 22 23: wrong prologepilog
; expect 19 main: correct
; RISCVFrameLowering probes the stack with t1 and t2, and canUseAsPrologue does not ask
; whether they are free. So a prologue that shrink-wrapping has moved to %big overwrites
; %kept. LLVM 19 does not probe.
target triple = "riscv64-linux-gnu"

define void @f(i1 %c) nounwind "probe-stack"="inline-asm" {
  %buffer = alloca [65536 x i8]
  %kept = call i64 asm sideeffect "li $0, 1", "={x6}"()
  br i1 %c, label %big, label %done

big:
  call void asm sideeffect "sd $0, 0($1)", "{x6},r"(i64 %kept, ptr %buffer)
  br label %done

done:
  ret void
}
