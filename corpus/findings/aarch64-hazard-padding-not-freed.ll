; llc -mtriple=aarch64-unknown-linux-gnu -mattr=+sve2,+sme2
; expect 19: correct
; expect 22 23 main: wrong prologepilog
; determineStackHazardSlot splits the scalable area of every function with a scalable argument,
; though this convention saves q8 and has no such area. The prologue then takes the padding twice,
; and the epilogue gives it back once.
define aarch64_vector_pcs void @f(<vscale x 2 x double> %a) nounwind "aarch64_pstate_sm_enabled" {
  call void asm sideeffect "", "~{z8}"()
  ret void
}
