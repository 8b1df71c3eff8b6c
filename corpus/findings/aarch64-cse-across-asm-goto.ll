; llc -mtriple=aarch64_be-unknown-linux-gnu
; expect 19 22 23 main: wrong register-coalescer
; On a big-endian target the vector needs a REV64, and each way out of the asm goto gets its own.
; MachineCSE has the label reuse the one behind the jump, which that path never runs.
define void @f(ptr %buffer, i1 %0) {
b0:
  br label %b15

b15:
  %1 = phi <2 x i32> [ zeroinitializer, %b0 ], [ %5, %b16 ]
  %2 = callbr { <2 x i32>, <2 x i32> } asm sideeffect "", "=&w,=&{v7},1,!i"(<2 x i32> %1)
          to label %way272 [label %way273]

way272:
  %3 = extractvalue { <2 x i32>, <2 x i32> } %2, 0
  br label %b16

way273:
  %4 = extractvalue { <2 x i32>, <2 x i32> } %2, 0
  br label %b19

b16:
  %5 = phi <2 x i32> [ %3, %way272 ], [ zeroinitializer, %b17 ]
  br i1 %0, label %b15, label %b17

b17:
  callbr void asm sideeffect "", "!i"()
          to label %b16 [label %b19]

b19:
  %6 = phi <2 x i32> [ %4, %way273 ], [ zeroinitializer, %b17 ]
  store <2 x i32> %6, ptr %buffer, align 16
  ret void
}
