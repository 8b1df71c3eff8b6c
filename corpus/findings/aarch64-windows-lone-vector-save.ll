; llc -mtriple=aarch64-pc-windows-msvc
; expect 22 23 main: crash prologepilog
; With preserve_all an odd number of Q registers may be saved. insertSEH knows only the
; store of a pair of them.
declare { <4 x i32>, <4 x i32> } @llvm.aarch64.neon.ld2lane.v4i32.p0(<4 x i32>, <4 x i32>, i64, ptr) #0

declare { <4 x i32>, <4 x i32>, <4 x i32> } @llvm.aarch64.neon.ld3lane.v4i32.p0(<4 x i32>, <4 x i32>, <4 x i32>, i64, ptr) #0

declare void @llvm.aarch64.neon.st4.v4i32.p0(<4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, ptr captures(none)) #1

define preserve_allcc void @f(ptr %buffer, <4 x i32> %0) {
  br label %b0

b0:
  %2 = phi <4 x i32> [ zeroinitializer, %1 ], [ %6, %b4 ]
  %3 = call { <4 x i32>, <4 x i32> } @llvm.aarch64.neon.ld2lane.v4i32.p0(<4 x i32> %2, <4 x i32> poison, i64 1, ptr %buffer)
  %4 = extractvalue { <4 x i32>, <4 x i32> } %3, 0
  call void @llvm.aarch64.neon.st4.v4i32.p0(<4 x i32> %4, <4 x i32> %4, <4 x i32> zeroinitializer, <4 x i32> %4, ptr %buffer)
  callbr void asm sideeffect "", "!i,!i,!i"()
          to label %b3 [label %b7, label %b4, label %b6]

b3:
  ret void

b4:
  %5 = call { <4 x i32>, <4 x i32>, <4 x i32> } @llvm.aarch64.neon.ld3lane.v4i32.p0(<4 x i32> %0, <4 x i32> %4, <4 x i32> %4, i64 0, ptr %buffer)
  %6 = extractvalue { <4 x i32>, <4 x i32>, <4 x i32> } %5, 2
  br label %b0

b6:
  ret void

b7:
  ret void
}

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: write) }
