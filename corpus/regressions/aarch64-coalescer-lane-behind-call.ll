; llc -mtriple=aarch64-unknown-linux-gnu -verify-coalescing=1 -verify-machineinstrs
; expect 22 23 main: malformed register-coalescer
; The result of the call is joined into a lane of a tuple, whose other lanes are live into the
; landing pad. The interval names the later value there, which the pad never sees.
declare i32 @__gxx_personality_v0(...)

declare void @llvm.aarch64.neon.st4lane.v2f32.p0(<2 x float>, <2 x float>, <2 x float>, <2 x float>, i64, ptr captures(none)) #0

declare <2 x float> @llvm.fmuladd.v2f32(<2 x float>, <2 x float>, <2 x float>) #1

declare void @callee121()

declare <2 x float> @callee186()

declare void @callee215()

define void @f(ptr %buffer, <2 x float> %a0, <2 x float> %a5, i1 %0) personality ptr @__gxx_personality_v0 {
b0:
  invoke void @callee121()
          to label %returned115 unwind label %pad116

returned115:
  ret void

pad116:
  %1 = landingpad { ptr, i32 }
          catch ptr null
  %2 = invoke <2 x float> @callee186()
          to label %b10 unwind label %pad182

pad182:
  %3 = landingpad { ptr, i32 }
          catch ptr null
  br label %b12

b10:
  %4 = call <2 x float> @llvm.fmuladd.v2f32(<2 x float> %a5, <2 x float> %2, <2 x float> %2)
  %5 = extractelement <2 x float> %4, i32 1
  store float %5, ptr %buffer, align 16
  invoke void @callee215()
          to label %b11 unwind label %pad213

pad213:
  %6 = landingpad { ptr, i32 }
          catch ptr null
  ret void

b11:
  br i1 %0, label %b15, label %b12

b12:
  %7 = phi <2 x float> [ %4, %b11 ], [ %a5, %pad182 ]
  call void @llvm.aarch64.neon.st4lane.v2f32.p0(<2 x float> %a0, <2 x float> %a0, <2 x float> %7, <2 x float> %a0, i64 0, ptr %buffer)
  ret void

b15:
  ret void
}

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: write) }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
