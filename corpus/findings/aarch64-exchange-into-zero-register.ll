; llc -mtriple=arm64-apple-macosx14 -mcpu=apple-m1 -fast-isel
; expect 19 22 23 main: wrong register-coalescer
; AArch64DeadRegisterDefinitions gives a dead result of CMP_SWAP the zero register. The expansion
; reads both results: with the status lost it never tries again, and with the old value lost it
; compares zero.
define void @f(ptr %place, i32 %expected) {
  %unused = cmpxchg ptr %place, i32 %expected, i32 0 acq_rel monotonic
  ret void
}
