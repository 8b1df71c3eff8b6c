; llc -mtriple=i386-unknown-linux-gnu -mcpu=nehalem
; expect 22 23 main: correct
; Main allocates less than the size that it claims, with inline probes too.
declare void @callee193(i64, i64, i64, i64, i64, i64, i64)

define void @f(ptr %buffer, i64 %0, i32 %1, i64 %2) #0 {
b0:
  %3 = alloca i32, i32 4400, align 64
  %4 = load i64, ptr %buffer, align 16
  store volatile i32 %1, ptr %3, align 16
  %5 = mul i64 %4, %0
  call void @callee193(i64 %2, i64 3, i64 %5, i64 4, i64 %4, i64 6, i64 %4)
  %6 = cmpxchg ptr %buffer, i64 %2, i64 %2 acq_rel monotonic, align 16
  ret void
}

attributes #0 = { "probe-stack"="inline-asm" }
