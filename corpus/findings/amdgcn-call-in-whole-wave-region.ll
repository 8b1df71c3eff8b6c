; llc -mcpu=gfx1100
; expect 22 23 main: wrong prologepilog
; All threads run the call, so its argument, its result and all that the callee overwrites are
; lost for the threads that our own caller has disabled. The prologue saves none of those.
target triple = "amdgcn-amd-amdhsa"

declare i32 @callee(i32)

define i32 @f(i32 %own) nounwind {
  %filled = call i32 @llvm.amdgcn.set.inactive.i32(i32 %own, i32 0)
  %result = call i32 @callee(i32 %filled)
  %whole = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %result)
  ret i32 %whole
}
