; llc -mcpu=gfx90a -frame-pointer=all
; expect 19 22 23 main: wrong prologepilog
; No scalar is free, so the caller's frame pointer is saved in a lane of an unused VGPR. The
; callee-saved a32 is then saved in a VGPR too, and allocateVGPRSpillToAGPR takes the same one.
target triple = "amdgcn-amd-amdhsa"

define void @f() nounwind "amdgpu-num-sgpr"="16" {
  call void asm sideeffect "", "~{a32},~{vcc},~{s4},~{s5},~{s6},~{s7},~{s8},~{s9},~{s10},~{s11},~{s12},~{s13}"()
  ret void
}
