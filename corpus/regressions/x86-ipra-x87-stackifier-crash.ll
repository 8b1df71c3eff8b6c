; llc -mtriple=x86_64 -enable-ipra -relocation-model=pic
; in process
; expect 19 22 23 main: crash x86-fp-stackifier
; llc dies with 'Access past stack top'.
define internal x86_fp80 @unit() noinline nounwind {
  ret x86_fp80 0xK3FFF8000000000000000
}
define void @decrement(ptr %cell) nounwind {
  %old = load volatile x86_fp80, ptr %cell
  %one = call x86_fp80 @unit()
  %new = fsub x86_fp80 %old, %one
  store x86_fp80 %new, ptr %cell
  ret void
}
