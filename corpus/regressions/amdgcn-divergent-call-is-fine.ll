; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100
; expect 19 22 23 main: correct
; All rounds of allocation with 32 threads. The mask and the return address wait in lanes.
declare hidden i32 @callee(i32)
define i32 @sometimes(i32 %a, i32 %b) nounwind {
  %calls = icmp ult i32 %a, %b
  br i1 %calls, label %call, label %join

call:
  %got = call i32 @callee(i32 %a)
  br label %join

join:
  %value = phi i32 [ %a, %0 ], [ %got, %call ]
  %sum = add i32 %value, %b
  ret i32 %sum
}
