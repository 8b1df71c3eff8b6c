; llc -mcpu=gfx1100
; expect 22 23 main: wrong prologepilog
; The spiller reloads %own just before its use, which si-wqm has put among the instructions that
; all threads run. Only the results of those get registers that the prologue saves, so the
; reload overwrites a register for the threads that the caller has disabled.
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %own) nounwind "amdgpu-num-vgpr"="12" {
  %other = call i32 asm sideeffect "", "=s,~{v0},~{v1},~{v2},~{v3},~{v4},~{v5},~{v6},~{v7},~{v8},~{v9},~{v10}"()
  %filled = call i32 @llvm.amdgcn.set.inactive.i32(i32 %own, i32 %other)
  %whole = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %filled)
  ret i32 %whole
}
