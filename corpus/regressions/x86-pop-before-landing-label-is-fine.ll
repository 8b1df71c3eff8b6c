; llc -mtriple=x86_64-unknown-linux-gnu
; expect 19 22 23 main: correct
; The stackifier pops before the label of a landing pad what unwinding has taken away
; already.
declare i32 @__gxx_personality_v0(...)

declare void @rafuzz_deopt()

declare void @callee_a()

declare x86_fp80 @callee_b(ptr byval(x86_fp80) align 16)

define void @f(ptr %buffer) personality ptr @__gxx_personality_v0 {
b0:
  br label %b1

b1:
  call void @rafuzz_deopt() [ "deopt"(i64 6, i64 0) ]
  %0 = invoke x86_fp80 @callee_b(ptr byval(x86_fp80) align 16 %buffer)
          to label %b2 unwind label %pad92

pad92:
  %1 = landingpad { ptr, i32 }
          catch ptr null
  ret void

b2:
  %2 = fcmp oeq x86_fp80 %0, 0xK00000000000000000000
  br i1 %2, label %b4, label %b7

b4:
  ret void

b7:
  invoke void @callee_a()
          to label %returned163 unwind label %pad164

returned163:
  ret void

pad164:
  %3 = landingpad { ptr, i32 }
          catch ptr null
  ret void
}
