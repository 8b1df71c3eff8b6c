; llc -mcpu=gfx90a -O0
; expect 19 22 23 main: wrong prologepilog
; The mask of the branch waits in a lane of a VGPR, which is spilled with all threads enabled.
; processFunctionBeforeFrameFinalized moves that spill to an AGPR. A callee must keep every
; vector register for the threads that are disabled, and the prologue saves only the VGPR.
target triple = "amdgcn-amd-amdhsa"

define void @f(i1 %stores, ptr addrspace(3) %to) nounwind {
  br i1 %stores, label %store, label %done

store:
  store i32 0, ptr addrspace(3) %to
  br label %done

done:
  ret void
}
