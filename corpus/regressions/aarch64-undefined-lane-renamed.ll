; llc -mtriple=aarch64-pc-windows-msvc -aarch64-enable-subreg-liveness-tracking=1 -regalloc=pbqp
; expect 22: unknown
; The store pairer reuses the register of an undefined lane, which allocated code does not mark.
target datalayout = "e-m:w-p270:32:32-p271:32:32-p272:64:64-p:64:64-i32:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-pc-windows-msvc"

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare { <16 x i8>, <16 x i8> } @llvm.aarch64.neon.ld2lane.v16i8.p0(<16 x i8>, <16 x i8>, i64, ptr) #0

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare { <4 x i16>, <4 x i16> } @llvm.aarch64.neon.ld2lane.v4i16.p0(<4 x i16>, <4 x i16>, i64, ptr) #0

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare { <16 x i8>, <16 x i8>, <16 x i8> } @llvm.aarch64.neon.ld3.v16i8.p0(ptr) #0

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare { <4 x i16>, <4 x i16>, <4 x i16> } @llvm.aarch64.neon.ld3.v4i16.p0(ptr) #0

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare { <16 x i8>, <16 x i8>, <16 x i8> } @llvm.aarch64.neon.ld3lane.v16i8.p0(<16 x i8>, <16 x i8>, <16 x i8>, i64, ptr) #0

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: write)
declare void @llvm.aarch64.neon.st2lane.v4i16.p0(<4 x i16>, <4 x i16>, i64, ptr captures(none)) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare { <8 x i32>, <8 x i32> } @llvm.vector.deinterleave2.v16i32(<16 x i32>) #2

define void @f16181(ptr %buffer, <16 x i8> %a0, i1 %0, i1 %1, i32 %2, <8 x i32> %3, <4 x i16> %4, <4 x i16> %5, <4 x i16> %6) {
b0:
  %7 = load <16 x i8>, ptr %buffer, align 16
  %8 = load <8 x i32>, ptr %buffer, align 16
  %9 = getelementptr i8, ptr %buffer, i32 848
  %10 = load <4 x i16>, ptr %9, align 16
  %11 = getelementptr i8, ptr %buffer, i32 848
  %12 = load <16 x i8>, ptr %11, align 16
  %13 = getelementptr i8, ptr %buffer, i32 720
  %14 = load <4 x i16>, ptr %13, align 16
  %15 = getelementptr i8, ptr %buffer, i32 656
  %16 = load <8 x i32>, ptr %15, align 16
  %17 = getelementptr i8, ptr %buffer, i32 624
  %18 = load <8 x i32>, ptr %17, align 16
  %19 = getelementptr i8, ptr %buffer, i32 848
  %20 = load <16 x i8>, ptr %19, align 16
  %21 = load <16 x i8>, ptr %buffer, align 16
  %22 = getelementptr i8, ptr %buffer, i32 320
  %23 = load <16 x i8>, ptr %22, align 16
  %24 = getelementptr i8, ptr %buffer, i32 384
  %25 = load <8 x i32>, ptr %24, align 16
  %26 = load <4 x i16>, ptr %buffer, align 16
  %27 = getelementptr i8, ptr %buffer, i32 288
  %28 = load <8 x i32>, ptr %27, align 16
  %29 = load <4 x i16>, ptr %buffer, align 16
  %30 = load <16 x i8>, ptr %buffer, align 16
  %31 = select i1 false, <4 x i16> poison, <4 x i16> splat (i16 127)
  %32 = call { <4 x i16>, <4 x i16> } @llvm.aarch64.neon.ld2lane.v4i16.p0(<4 x i16> %26, <4 x i16> poison, i64 1, ptr %buffer)
  %33 = extractvalue { <4 x i16>, <4 x i16> } %32, 0
  %34 = shufflevector <8 x i32> %8, <8 x i32> %8, <8 x i32> <i32 2, i32 11, i32 5, i32 6, i32 14, i32 4, i32 9, i32 6>
  %35 = icmp ult i32 %2, %2
  br i1 %35, label %b4, label %b2, !prof !0

b2:                                               ; preds = %b0
  %36 = call { <16 x i8>, <16 x i8> } @llvm.aarch64.neon.ld2lane.v16i8.p0(<16 x i8> %20, <16 x i8> poison, i64 15, ptr %buffer)
  %37 = extractvalue { <16 x i8>, <16 x i8> } %36, 0
  %38 = call { <4 x i16>, <4 x i16>, <4 x i16> } @llvm.aarch64.neon.ld3.v4i16.p0(ptr %buffer)
  %39 = extractvalue { <4 x i16>, <4 x i16>, <4 x i16> } %38, 0
  br label %b7

b4:                                               ; preds = %b0
  %40 = xor <16 x i8> %a0, %7
  call void @llvm.aarch64.neon.st2lane.v4i16.p0(<4 x i16> %31, <4 x i16> %5, i64 2, ptr %buffer)
  br i1 %1, label %b8, label %b7

b7:                                               ; preds = %b4, %b2
  %41 = phi <16 x i8> [ %a0, %b4 ], [ %37, %b2 ]
  %42 = phi <4 x i16> [ %14, %b4 ], [ %39, %b2 ]
  store <16 x i8> %a0, ptr %buffer, align 16
  br label %b9

b8:                                               ; preds = %b4
  %43 = call { <16 x i8>, <16 x i8>, <16 x i8> } @llvm.aarch64.neon.ld3.v16i8.p0(ptr %buffer)
  %44 = extractvalue { <16 x i8>, <16 x i8>, <16 x i8> } %43, 0
  %45 = extractvalue { <16 x i8>, <16 x i8>, <16 x i8> } %43, 1
  %46 = call { <16 x i8>, <16 x i8>, <16 x i8> } @llvm.aarch64.neon.ld3lane.v16i8.p0(<16 x i8> %40, <16 x i8> %21, <16 x i8> %44, i64 5, ptr %buffer)
  %47 = extractvalue { <16 x i8>, <16 x i8>, <16 x i8> } %46, 0
  %48 = load <16 x i32>, ptr %buffer, align 16
  %49 = call { <8 x i32>, <8 x i32> } @llvm.vector.deinterleave2.v16i32(<16 x i32> %48)
  %50 = extractvalue { <8 x i32>, <8 x i32> } %49, 0
  br i1 %0, label %b11, label %b9

b9:                                               ; preds = %b8, %b7
  %51 = phi <16 x i8> [ %a0, %b8 ], [ %41, %b7 ]
  %52 = phi <16 x i8> [ %45, %b8 ], [ %23, %b7 ]
  %53 = phi <8 x i32> [ zeroinitializer, %b8 ], [ %3, %b7 ]
  %54 = phi <16 x i8> [ %47, %b8 ], [ %a0, %b7 ]
  %55 = phi <8 x i32> [ %50, %b8 ], [ %16, %b7 ]
  %56 = phi <4 x i16> [ %4, %b8 ], [ %42, %b7 ]
  %57 = xor <16 x i8> %12, %52
  br label %b13

b11:                                              ; preds = %b8
  %58 = load volatile <16 x i8>, ptr %buffer, align 16
  br label %b13

b13:                                              ; preds = %b11, %b9
  %59 = phi <16 x i8> [ %a0, %b11 ], [ %51, %b9 ]
  %60 = phi <16 x i8> [ %a0, %b11 ], [ %54, %b9 ]
  %61 = phi <16 x i8> [ %45, %b11 ], [ %57, %b9 ]
  %62 = phi <8 x i32> [ zeroinitializer, %b11 ], [ %53, %b9 ]
  %63 = phi <16 x i8> [ %58, %b11 ], [ poison, %b9 ]
  %64 = phi <8 x i32> [ %18, %b11 ], [ splat (i32 -1990779183), %b9 ]
  %65 = phi <8 x i32> [ %50, %b11 ], [ %55, %b9 ]
  %66 = phi <4 x i16> [ %4, %b11 ], [ %56, %b9 ]
  %67 = mul <4 x i16> %31, %4
  %68 = getelementptr i8, ptr %buffer, i32 4224
  store <8 x i32> %34, ptr %68, align 16
  store <16 x i8> %a0, ptr %buffer, align 16
  %69 = getelementptr i8, ptr %buffer, i32 4480
  store <4 x i16> %6, ptr %69, align 16
  %70 = getelementptr i8, ptr %buffer, i32 4736
  store <4 x i16> %10, ptr %70, align 16
  %71 = getelementptr i8, ptr %buffer, i32 4864
  store <16 x i8> %12, ptr %71, align 16
  %72 = getelementptr i8, ptr %buffer, i32 4992
  store <4 x i16> %66, ptr %72, align 16
  %73 = getelementptr i8, ptr %buffer, i32 5120
  store <16 x i8> %a0, ptr %73, align 16
  %74 = getelementptr i8, ptr %buffer, i32 5248
  store <8 x i32> %65, ptr %74, align 16
  %75 = getelementptr i8, ptr %buffer, i32 5376
  store <4 x i16> %67, ptr %75, align 16
  %76 = getelementptr i8, ptr %buffer, i32 5504
  store <8 x i32> %64, ptr %76, align 16
  %77 = getelementptr i8, ptr %buffer, i32 6272
  store <16 x i8> %63, ptr %77, align 16
  %78 = getelementptr i8, ptr %buffer, i32 6400
  store <8 x i32> %62, ptr %78, align 16
  %79 = getelementptr i8, ptr %buffer, i32 6528
  store <16 x i8> %61, ptr %79, align 16
  %80 = getelementptr i8, ptr %buffer, i32 6784
  store <8 x i32> %25, ptr %80, align 16
  %81 = getelementptr i8, ptr %buffer, i32 7040
  store <4 x i16> %33, ptr %81, align 16
  store <8 x i32> %28, ptr %buffer, align 16
  %82 = getelementptr i8, ptr %buffer, i32 7808
  store <4 x i16> %29, ptr %82, align 16
  %83 = getelementptr i8, ptr %buffer, i32 7936
  store <16 x i8> %60, ptr %83, align 16
  store <16 x i8> %59, ptr %buffer, align 16
  %84 = getelementptr i8, ptr %buffer, i32 8192
  store <8 x i32> zeroinitializer, ptr %84, align 16
  store <16 x i8> %30, ptr %buffer, align 16
  ret void
}

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: write) }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{!"branch_weights", i32 2000, i32 1}
