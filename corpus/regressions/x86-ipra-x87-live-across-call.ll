; llc -mtriple=x86_64 -enable-ipra -relocation-model=pic
; in process
; expect 19 22: wrong x86-fp-stackifier
; IPRA lets an x87 value stay in a register across the call, and the stackifier, which assumes that no value does, loses it.
define internal x86_fp80 @fetch(ptr %p) noinline nounwind {
  %v = load volatile x86_fp80, ptr %p
  ret x86_fp80 %v
}
define x86_fp80 @gap(ptr %lo, ptr %hi) nounwind {
  %a = load volatile x86_fp80, ptr %hi
  %b = call x86_fp80 @fetch(ptr %lo)
  %d = fsub x86_fp80 %b, %a
  ret x86_fp80 %d
}
