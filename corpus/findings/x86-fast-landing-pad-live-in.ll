; llc -regalloc=fast -optimize-regalloc=0
; expect 19 22 23 main: wrong regallocfast
; RegAllocFastImpl::reloadAtBegin skips the reload of a value whose register is a live-in
; of the block, but a landing pad's live-ins come from the unwinder.
; Run natively with a callee that throws, f(42) returns a part of the exception's address.
target triple = "x86_64-linux-gnu"
declare void @may_throw()
declare i32 @__gxx_personality_v0(...)
define i32 @f(i32 %x) personality ptr @__gxx_personality_v0 {
entry:
  invoke void @may_throw() to label %done unwind label %pad
done:
  ret i32 0
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  ret i32 %x
}
