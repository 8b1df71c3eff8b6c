; llc -mtriple=i386-unknown-linux-gnu -O2 -global-isel -regalloc=fast -optimize-regalloc=0
; expect 22: correct
; The second half of the argument is stored through a sum of two registers,
; which a late pass turns from an LEA into an ADD. That is taken on trust.
declare void @print(ptr, ...)

define void @pass_wide(ptr %text, ptr %number) {
  %format = load ptr, ptr %text
  %wide = load double, ptr %number
  call void (ptr, ...) @print(ptr %format, double %wide)
  ret void
}
