; llc -mtriple=aarch64-unknown-linux-gnu -mattr=+sve2,+sme2
; expect 19 22 23 main: correct
; Padding lies between the saved registers and the scalable object.
define void @f() #0 {
b0:
  %0 = alloca <vscale x 8 x i32>, align 16
  %1 = load volatile <vscale x 8 x i32>, ptr %0, align 16
  ret void
}

attributes #0 = { "aarch64_pstate_sm_enabled" }
