; llc -mtriple=x86_64-unknown-linux-gnu
; expect 19 22 23 main: wrong prologepilog
; The unwinder enters a landing pad with the exception in rax and rdx. No instruction writes them,
; so TargetFrameLowering::determineCalleeSaves does not save them, though the convention keeps both.
declare i32 @__gxx_personality_v0(...)

declare preserve_mostcc void @callee()

define preserve_mostcc void @f() personality ptr @__gxx_personality_v0 {
  invoke preserve_mostcc void @callee()
          to label %returned unwind label %pad

returned:
  ret void

pad:
  %caught = landingpad { ptr, i32 }
          catch ptr null
  ret void
}
