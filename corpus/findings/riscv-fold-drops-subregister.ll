; llc -mtriple=riscv64-unknown-linux-gnu -mattr=+zbb
; expect 22 23 main: wrong greedy
; RISCVInstrInfo::foldMemoryOperandImpl makes a load of a spilled value's extension, and gives it
; the result's register without its sub-register. The upper half of the pair is loaded into the lower.
define void @f(i16 %a, i1 %early) {
entry:
  call void asm sideeffect "", "~{x1},~{x5},~{x6},~{x7},~{x8},~{x9},~{x10},~{x11},~{x12},~{x13},~{x14},~{x15},~{x16},~{x17},~{x18},~{x19},~{x20},~{x21},~{x22},~{x23},~{x24},~{x25},~{x26},~{x27},~{x28},~{x29},~{x30},~{x31}"()
  br i1 %early, label %done, label %extend

extend:
  %wide = sext i16 %a to i128
  %high = shl i128 %wide, 64
  %pair = or i128 %high, 5
  call void asm sideeffect "# $0", "R"(i128 %pair)
  br label %done

done:
  ret void
}
