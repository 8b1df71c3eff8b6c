; llc -mtriple=aarch64-unknown-linux-gnu -O0 -mattr=+sve2
; expect 22 23 main: wrong regallocfast
; RegAllocFast spills the result at the start of each label, and keeps its reloads below
; that spill only if isStoreToStackSlot knows the instruction. For STR_ZXI it does not.
define void @f(ptr %buffer) {
b0:
  callbr void asm sideeffect "", "!i,!i,!i"()
          to label %way124 [label %b3, label %way125, label %b8]

way124:
  ret void

way125:
  ret void

b3:
  ret void

b8:
  %0 = callbr { <vscale x 4 x i32>, <vscale x 4 x float> } asm sideeffect "", "=&w,=y,!i,!i,!i"()
          to label %way231 [label %b12, label %way232, label %b15]

way231:
  ret void

way232:
  %1 = extractvalue { <vscale x 4 x i32>, <vscale x 4 x float> } %0, 1
  br label %b15

b12:
  ret void

b15:
  %2 = phi <vscale x 4 x float> [ %1, %way232 ], [ zeroinitializer, %b8 ]
  call void @llvm.aarch64.sve.st4.nxv4f32(<vscale x 4 x float> zeroinitializer, <vscale x 4 x float> %2, <vscale x 4 x float> zeroinitializer, <vscale x 4 x float> zeroinitializer, <vscale x 4 x i1> zeroinitializer, ptr %buffer)
  ret void
}

declare void @llvm.aarch64.sve.st4.nxv4f32(<vscale x 4 x float>, <vscale x 4 x float>, <vscale x 4 x float>, <vscale x 4 x float>, <vscale x 4 x i1>, ptr captures(none)) #0

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
