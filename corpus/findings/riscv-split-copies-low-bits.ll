; llc -mtriple=riscv64-unknown-linux-gnu
; expect 22 23 main: wrong greedy
; sub_16, sub_32 and sub_gpr_even have one lane mask, and
; TargetRegisterInfo::getCoveringSubRegIndexes takes the first index that has it. So where only the
; even register is live, SplitEditor::buildCopy copies its low 16 bits.
declare i32 @__gxx_personality_v0(...)

declare void @callee380()

declare void @callee294()

define i128 @f(i64 %a2, i1 %0) personality ptr @__gxx_personality_v0 {
b0:
  callbr void asm sideeffect "", "!i,!i,!i"()
          to label %way136 [label %b4, label %way137, label %way138]

way136:
  ret i128 0

way137:
  ret i128 0

way138:
  ret i128 0

b4:
  %1 = sext i64 %a2 to i128
  br i1 %0, label %b8, label %b7

b7:
  invoke void @callee294()
          to label %returned292 unwind label %pad293

returned292:
  ret i128 0

pad293:
  %2 = landingpad { ptr, i32 }
          catch ptr null
  ret i128 %1

b8:
  call void asm "", "R,~{memory}"(i128 %1)
  invoke void @callee380()
          to label %returned369 unwind label %pad293

returned369:
  ret i128 0
}
