; llc -O0 -mattr=+ls64
; expect 19 22 23 main: wrong regallocfast
; RegAllocFastImpl::calcSpillCost returns at the first unit that holds a virtual register,
; and misses a later one that is taken by a physical register. %block gets x0 to x7 though
; x7 is clobbered and x18 to x25 would do. A live physical register is overwritten
; likewise.
target triple = "aarch64-linux-gnu"
define i64 @f(ptr %p) {
  %block = load i512, ptr %p
  %a = load volatile i64, ptr %p
  %b = load volatile i64, ptr %p
  call void asm sideeffect "// $0", "r,~{x7},~{x9},~{x17},~{x26}"(i512 %block)
  call void asm sideeffect "// $0", "{x20}"(i64 %b)
  ret i64 %a
}
