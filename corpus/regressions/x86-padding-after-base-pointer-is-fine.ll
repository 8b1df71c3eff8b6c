; llc -mtriple=x86_64-apple-macosx14
; expect 22 23 main: correct
; The padding after the push of the base pointer is marked as part of the prologue, and is not.
declare i32 @__gxx_personality_v0(...)

declare void @callee151()

declare preserve_nonecc void @callee119()

define void @f() personality ptr @__gxx_personality_v0 {
b0:
  %0 = alloca <4 x float>, i32 9, align 256
  call preserve_nonecc void @callee119()
  %1 = load volatile <4 x float>, ptr %0, align 16
  invoke void @callee151()
          to label %returned149 unwind label %pad150

returned149:
  ret void

pad150:
  %2 = landingpad { ptr, i32 }
          catch ptr null
  %3 = alloca i32, i32 5, align 16
  %4 = load volatile i32, ptr %3, align 4
  ret void
}
