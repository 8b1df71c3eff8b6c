; ModuleID = 'kernels.c'
source_filename = "kernels.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i64 @fibonacci(i64 noundef %0) local_unnamed_addr #0 {
  %2 = icmp eq i64 %0, 0
  br i1 %2, label %13, label %3

3:                                                ; preds = %1, %3
  %4 = phi i64 [ %8, %3 ], [ %0, %1 ]
  %5 = phi i64 [ %9, %3 ], [ 2, %1 ]
  %6 = phi i64 [ %5, %3 ], [ 1, %1 ]
  %7 = phi i64 [ %6, %3 ], [ 0, %1 ]
  %8 = add i64 %4, -1
  %9 = add i64 %5, %7
  tail call void @observe(i64 noundef %7) #4
  %10 = icmp eq i64 %8, 0
  br i1 %10, label %11, label %3, !llvm.loop !3

11:                                               ; preds = %3
  %12 = xor i64 %5, %6
  br label %13

13:                                               ; preds = %11, %1
  %14 = phi i64 [ 1, %1 ], [ %12, %11 ]
  ret i64 %14
}

declare void @observe(i64 noundef) local_unnamed_addr #1

; Function Attrs: nounwind
define dso_local void @mix(ptr nocapture noundef %0, ptr nocapture noundef readonly %1, i32 noundef %2) local_unnamed_addr #0 {
  %4 = load i64, ptr %0, align 8, !tbaa !5
  %5 = load i64, ptr %1, align 8, !tbaa !5
  %6 = mul i64 %5, %4
  %7 = getelementptr inbounds i8, ptr %0, i64 8
  %8 = load i64, ptr %7, align 8, !tbaa !5
  %9 = getelementptr inbounds i8, ptr %1, i64 8
  %10 = load i64, ptr %9, align 8, !tbaa !5
  %11 = mul i64 %10, %8
  %12 = getelementptr inbounds i8, ptr %0, i64 16
  %13 = load i64, ptr %12, align 8, !tbaa !5
  %14 = getelementptr inbounds i8, ptr %1, i64 16
  %15 = load i64, ptr %14, align 8, !tbaa !5
  %16 = mul i64 %15, %13
  %17 = getelementptr inbounds i8, ptr %0, i64 24
  %18 = load i64, ptr %17, align 8, !tbaa !5
  %19 = getelementptr inbounds i8, ptr %1, i64 24
  %20 = load i64, ptr %19, align 8, !tbaa !5
  %21 = mul i64 %20, %18
  %22 = getelementptr inbounds i8, ptr %0, i64 32
  %23 = load i64, ptr %22, align 8, !tbaa !5
  %24 = getelementptr inbounds i8, ptr %1, i64 32
  %25 = load i64, ptr %24, align 8, !tbaa !5
  %26 = mul i64 %25, %23
  %27 = getelementptr inbounds i8, ptr %0, i64 40
  %28 = load i64, ptr %27, align 8, !tbaa !5
  %29 = getelementptr inbounds i8, ptr %1, i64 40
  %30 = load i64, ptr %29, align 8, !tbaa !5
  %31 = mul i64 %30, %28
  %32 = getelementptr inbounds i8, ptr %0, i64 48
  %33 = load i64, ptr %32, align 8, !tbaa !5
  %34 = getelementptr inbounds i8, ptr %1, i64 48
  %35 = load i64, ptr %34, align 8, !tbaa !5
  %36 = mul i64 %35, %33
  %37 = getelementptr inbounds i8, ptr %0, i64 56
  %38 = load i64, ptr %37, align 8, !tbaa !5
  %39 = getelementptr inbounds i8, ptr %1, i64 56
  %40 = load i64, ptr %39, align 8, !tbaa !5
  %41 = mul i64 %40, %38
  %42 = getelementptr inbounds i8, ptr %0, i64 64
  %43 = load i64, ptr %42, align 8, !tbaa !5
  %44 = getelementptr inbounds i8, ptr %1, i64 64
  %45 = load i64, ptr %44, align 8, !tbaa !5
  %46 = mul i64 %45, %43
  %47 = getelementptr inbounds i8, ptr %0, i64 72
  %48 = load i64, ptr %47, align 8, !tbaa !5
  %49 = getelementptr inbounds i8, ptr %1, i64 72
  %50 = load i64, ptr %49, align 8, !tbaa !5
  %51 = mul i64 %50, %48
  %52 = getelementptr inbounds i8, ptr %0, i64 80
  %53 = load i64, ptr %52, align 8, !tbaa !5
  %54 = getelementptr inbounds i8, ptr %1, i64 80
  %55 = load i64, ptr %54, align 8, !tbaa !5
  %56 = mul i64 %55, %53
  %57 = getelementptr inbounds i8, ptr %0, i64 88
  %58 = load i64, ptr %57, align 8, !tbaa !5
  %59 = getelementptr inbounds i8, ptr %1, i64 88
  %60 = load i64, ptr %59, align 8, !tbaa !5
  %61 = mul i64 %60, %58
  %62 = getelementptr inbounds i8, ptr %0, i64 96
  %63 = load i64, ptr %62, align 8, !tbaa !5
  %64 = getelementptr inbounds i8, ptr %1, i64 96
  %65 = load i64, ptr %64, align 8, !tbaa !5
  %66 = mul i64 %65, %63
  %67 = getelementptr inbounds i8, ptr %0, i64 104
  %68 = load i64, ptr %67, align 8, !tbaa !5
  %69 = getelementptr inbounds i8, ptr %1, i64 104
  %70 = load i64, ptr %69, align 8, !tbaa !5
  %71 = mul i64 %70, %68
  %72 = getelementptr inbounds i8, ptr %0, i64 112
  %73 = load i64, ptr %72, align 8, !tbaa !5
  %74 = getelementptr inbounds i8, ptr %1, i64 112
  %75 = load i64, ptr %74, align 8, !tbaa !5
  %76 = mul i64 %75, %73
  %77 = getelementptr inbounds i8, ptr %0, i64 120
  %78 = load i64, ptr %77, align 8, !tbaa !5
  %79 = getelementptr inbounds i8, ptr %1, i64 120
  %80 = load i64, ptr %79, align 8, !tbaa !5
  %81 = mul i64 %80, %78
  %82 = icmp eq i32 %2, 0
  br i1 %82, label %102, label %83

83:                                               ; preds = %3, %243
  %84 = phi i64 [ %245, %243 ], [ %81, %3 ]
  %85 = phi i64 [ %237, %243 ], [ %76, %3 ]
  %86 = phi i64 [ %229, %243 ], [ %71, %3 ]
  %87 = phi i64 [ %221, %243 ], [ %66, %3 ]
  %88 = phi i64 [ %213, %243 ], [ %61, %3 ]
  %89 = phi i64 [ %205, %243 ], [ %56, %3 ]
  %90 = phi i64 [ %197, %243 ], [ %51, %3 ]
  %91 = phi i64 [ %189, %243 ], [ %46, %3 ]
  %92 = phi i64 [ %181, %243 ], [ %41, %3 ]
  %93 = phi i64 [ %173, %243 ], [ %36, %3 ]
  %94 = phi i64 [ %165, %243 ], [ %31, %3 ]
  %95 = phi i64 [ %157, %243 ], [ %26, %3 ]
  %96 = phi i64 [ %149, %243 ], [ %21, %3 ]
  %97 = phi i64 [ %141, %243 ], [ %16, %3 ]
  %98 = phi i64 [ %133, %243 ], [ %11, %3 ]
  %99 = phi i64 [ %125, %243 ], [ %6, %3 ]
  %100 = phi i32 [ %246, %243 ], [ %2, %3 ]
  %101 = icmp ult i64 %94, %90
  br i1 %101, label %119, label %121

102:                                              ; preds = %243, %3
  %103 = phi i64 [ %81, %3 ], [ %245, %243 ]
  %104 = phi i64 [ %76, %3 ], [ %237, %243 ]
  %105 = phi i64 [ %71, %3 ], [ %229, %243 ]
  %106 = phi i64 [ %66, %3 ], [ %221, %243 ]
  %107 = phi i64 [ %61, %3 ], [ %213, %243 ]
  %108 = phi i64 [ %56, %3 ], [ %205, %243 ]
  %109 = phi i64 [ %51, %3 ], [ %197, %243 ]
  %110 = phi i64 [ %46, %3 ], [ %189, %243 ]
  %111 = phi i64 [ %41, %3 ], [ %181, %243 ]
  %112 = phi i64 [ %36, %3 ], [ %173, %243 ]
  %113 = phi i64 [ %31, %3 ], [ %165, %243 ]
  %114 = phi i64 [ %26, %3 ], [ %157, %243 ]
  %115 = phi i64 [ %21, %3 ], [ %149, %243 ]
  %116 = phi i64 [ %16, %3 ], [ %141, %243 ]
  %117 = phi i64 [ %11, %3 ], [ %133, %243 ]
  %118 = phi i64 [ %6, %3 ], [ %125, %243 ]
  store i64 %118, ptr %0, align 8, !tbaa !5
  store i64 %117, ptr %7, align 8, !tbaa !5
  store i64 %116, ptr %12, align 8, !tbaa !5
  store i64 %115, ptr %17, align 8, !tbaa !5
  store i64 %114, ptr %22, align 8, !tbaa !5
  store i64 %113, ptr %27, align 8, !tbaa !5
  store i64 %112, ptr %32, align 8, !tbaa !5
  store i64 %111, ptr %37, align 8, !tbaa !5
  store i64 %110, ptr %42, align 8, !tbaa !5
  store i64 %109, ptr %47, align 8, !tbaa !5
  store i64 %108, ptr %52, align 8, !tbaa !5
  store i64 %107, ptr %57, align 8, !tbaa !5
  store i64 %106, ptr %62, align 8, !tbaa !5
  store i64 %105, ptr %67, align 8, !tbaa !5
  store i64 %104, ptr %72, align 8, !tbaa !5
  store i64 %103, ptr %77, align 8, !tbaa !5
  ret void

119:                                              ; preds = %83
  %120 = lshr i64 %96, 7
  br label %123

121:                                              ; preds = %83
  %122 = load i64, ptr %1, align 8, !tbaa !5
  br label %123

123:                                              ; preds = %121, %119
  %124 = phi i64 [ %120, %119 ], [ %122, %121 ]
  %125 = add i64 %99, %124
  %126 = icmp ult i64 %93, %89
  br i1 %126, label %129, label %127

127:                                              ; preds = %123
  %128 = load i64, ptr %9, align 8, !tbaa !5
  br label %131

129:                                              ; preds = %123
  %130 = lshr i64 %95, 7
  br label %131

131:                                              ; preds = %129, %127
  %132 = phi i64 [ %130, %129 ], [ %128, %127 ]
  %133 = add i64 %98, %132
  %134 = icmp ult i64 %92, %88
  br i1 %134, label %137, label %135

135:                                              ; preds = %131
  %136 = load i64, ptr %14, align 8, !tbaa !5
  br label %139

137:                                              ; preds = %131
  %138 = lshr i64 %94, 7
  br label %139

139:                                              ; preds = %137, %135
  %140 = phi i64 [ %138, %137 ], [ %136, %135 ]
  %141 = add i64 %97, %140
  %142 = icmp ult i64 %91, %87
  br i1 %142, label %145, label %143

143:                                              ; preds = %139
  %144 = load i64, ptr %19, align 8, !tbaa !5
  br label %147

145:                                              ; preds = %139
  %146 = lshr i64 %93, 7
  br label %147

147:                                              ; preds = %145, %143
  %148 = phi i64 [ %146, %145 ], [ %144, %143 ]
  %149 = add i64 %96, %148
  %150 = icmp ult i64 %90, %86
  br i1 %150, label %153, label %151

151:                                              ; preds = %147
  %152 = load i64, ptr %24, align 8, !tbaa !5
  br label %155

153:                                              ; preds = %147
  %154 = lshr i64 %92, 7
  br label %155

155:                                              ; preds = %153, %151
  %156 = phi i64 [ %154, %153 ], [ %152, %151 ]
  %157 = add i64 %95, %156
  %158 = icmp ult i64 %89, %85
  br i1 %158, label %161, label %159

159:                                              ; preds = %155
  %160 = load i64, ptr %29, align 8, !tbaa !5
  br label %163

161:                                              ; preds = %155
  %162 = lshr i64 %91, 7
  br label %163

163:                                              ; preds = %161, %159
  %164 = phi i64 [ %162, %161 ], [ %160, %159 ]
  %165 = add i64 %94, %164
  %166 = icmp ult i64 %88, %84
  br i1 %166, label %169, label %167

167:                                              ; preds = %163
  %168 = load i64, ptr %34, align 8, !tbaa !5
  br label %171

169:                                              ; preds = %163
  %170 = lshr i64 %90, 7
  br label %171

171:                                              ; preds = %169, %167
  %172 = phi i64 [ %170, %169 ], [ %168, %167 ]
  %173 = add i64 %93, %172
  %174 = icmp ult i64 %87, %125
  br i1 %174, label %177, label %175

175:                                              ; preds = %171
  %176 = load i64, ptr %39, align 8, !tbaa !5
  br label %179

177:                                              ; preds = %171
  %178 = lshr i64 %89, 7
  br label %179

179:                                              ; preds = %177, %175
  %180 = phi i64 [ %178, %177 ], [ %176, %175 ]
  %181 = add i64 %92, %180
  %182 = icmp ult i64 %86, %133
  br i1 %182, label %185, label %183

183:                                              ; preds = %179
  %184 = load i64, ptr %44, align 8, !tbaa !5
  br label %187

185:                                              ; preds = %179
  %186 = lshr i64 %88, 7
  br label %187

187:                                              ; preds = %185, %183
  %188 = phi i64 [ %186, %185 ], [ %184, %183 ]
  %189 = add i64 %91, %188
  %190 = icmp ult i64 %85, %141
  br i1 %190, label %193, label %191

191:                                              ; preds = %187
  %192 = load i64, ptr %49, align 8, !tbaa !5
  br label %195

193:                                              ; preds = %187
  %194 = lshr i64 %87, 7
  br label %195

195:                                              ; preds = %193, %191
  %196 = phi i64 [ %194, %193 ], [ %192, %191 ]
  %197 = add i64 %90, %196
  %198 = icmp ult i64 %84, %149
  br i1 %198, label %201, label %199

199:                                              ; preds = %195
  %200 = load i64, ptr %54, align 8, !tbaa !5
  br label %203

201:                                              ; preds = %195
  %202 = lshr i64 %86, 7
  br label %203

203:                                              ; preds = %201, %199
  %204 = phi i64 [ %202, %201 ], [ %200, %199 ]
  %205 = add i64 %89, %204
  %206 = icmp ult i64 %125, %157
  br i1 %206, label %209, label %207

207:                                              ; preds = %203
  %208 = load i64, ptr %59, align 8, !tbaa !5
  br label %211

209:                                              ; preds = %203
  %210 = lshr i64 %85, 7
  br label %211

211:                                              ; preds = %209, %207
  %212 = phi i64 [ %210, %209 ], [ %208, %207 ]
  %213 = add i64 %88, %212
  %214 = icmp ult i64 %133, %165
  br i1 %214, label %217, label %215

215:                                              ; preds = %211
  %216 = load i64, ptr %64, align 8, !tbaa !5
  br label %219

217:                                              ; preds = %211
  %218 = lshr i64 %84, 7
  br label %219

219:                                              ; preds = %217, %215
  %220 = phi i64 [ %218, %217 ], [ %216, %215 ]
  %221 = add i64 %87, %220
  %222 = icmp ult i64 %141, %173
  br i1 %222, label %225, label %223

223:                                              ; preds = %219
  %224 = load i64, ptr %69, align 8, !tbaa !5
  br label %227

225:                                              ; preds = %219
  %226 = lshr i64 %125, 7
  br label %227

227:                                              ; preds = %225, %223
  %228 = phi i64 [ %226, %225 ], [ %224, %223 ]
  %229 = add i64 %86, %228
  %230 = icmp ult i64 %149, %181
  br i1 %230, label %233, label %231

231:                                              ; preds = %227
  %232 = load i64, ptr %74, align 8, !tbaa !5
  br label %235

233:                                              ; preds = %227
  %234 = lshr i64 %133, 7
  br label %235

235:                                              ; preds = %233, %231
  %236 = phi i64 [ %234, %233 ], [ %232, %231 ]
  %237 = add i64 %85, %236
  %238 = icmp ult i64 %157, %189
  br i1 %238, label %241, label %239

239:                                              ; preds = %235
  %240 = load i64, ptr %79, align 8, !tbaa !5
  br label %243

241:                                              ; preds = %235
  %242 = lshr i64 %141, 7
  br label %243

243:                                              ; preds = %241, %239
  %244 = phi i64 [ %242, %241 ], [ %240, %239 ]
  %245 = add i64 %84, %244
  %246 = add nsw i32 %100, -1
  tail call void @observe(i64 noundef %125) #4
  %247 = icmp eq i32 %246, 0
  br i1 %247, label %102, label %83, !llvm.loop !9
}

; Function Attrs: nounwind
define dso_local double @integrate(double noundef %0, double noundef %1, i32 noundef %2) local_unnamed_addr #0 {
  %4 = fsub double %1, %0
  %5 = sitofp i32 %2 to double
  %6 = fdiv double %4, %5
  %7 = icmp sgt i32 %2, 0
  br i1 %7, label %10, label %8

8:                                                ; preds = %10, %3
  %9 = phi double [ 0.000000e+00, %3 ], [ %19, %10 ]
  ret double %9

10:                                               ; preds = %3, %10
  %11 = phi i32 [ %20, %10 ], [ 0, %3 ]
  %12 = phi double [ %19, %10 ], [ 0.000000e+00, %3 ]
  %13 = uitofp nneg i32 %11 to double
  %14 = tail call double @llvm.fmuladd.f64(double %13, double %6, double %0)
  %15 = tail call double @measure(double noundef %14) #4
  %16 = tail call double @measure(double noundef %12) #4
  %17 = fneg double %16
  %18 = tail call double @llvm.fmuladd.f64(double %15, double %6, double %17)
  %19 = fadd double %12, %18
  %20 = add nuw nsw i32 %11, 1
  %21 = icmp eq i32 %20, %2
  br i1 %21, label %8, label %10, !llvm.loop !10
}

declare double @measure(double noundef) local_unnamed_addr #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #2

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define dso_local void @exchange(ptr nocapture noundef %0, ptr nocapture noundef writeonly %1, ptr nocapture noundef %2) local_unnamed_addr #3 {
  %4 = load i64, ptr %0, align 8, !tbaa !5
  store i64 1, ptr %1, align 8, !tbaa !5
  %5 = load i64, ptr %2, align 8, !tbaa !5
  store i64 %5, ptr %0, align 8, !tbaa !5
  store i64 %4, ptr %2, align 8, !tbaa !5
  ret void
}

; Function Attrs: nounwind
define dso_local i64 @interpret(ptr nocapture noundef readonly %0, ptr noundef %1) local_unnamed_addr #0 {
  br label %3

3:                                                ; preds = %21, %2
  %4 = phi ptr [ %0, %2 ], [ %12, %21 ]
  %5 = phi ptr [ %1, %2 ], [ %22, %21 ]
  %6 = phi i64 [ 0, %2 ], [ %23, %21 ]
  br label %7

7:                                                ; preds = %33, %3
  %8 = phi ptr [ %4, %3 ], [ %34, %33 ]
  %9 = phi i64 [ %6, %3 ], [ %35, %33 ]
  br label %10

10:                                               ; preds = %7, %30
  %11 = phi ptr [ %12, %30 ], [ %8, %7 ]
  %12 = getelementptr inbounds i8, ptr %11, i64 1
  %13 = load i8, ptr %11, align 1, !tbaa !11
  switch i8 %13, label %31 [
    i8 0, label %14
    i8 1, label %15
    i8 2, label %17
    i8 3, label %24
    i8 4, label %30
  ]

14:                                               ; preds = %10
  ret i64 %9

15:                                               ; preds = %10
  %16 = getelementptr inbounds i8, ptr %5, i64 8
  store i64 %9, ptr %5, align 8, !tbaa !5
  br label %21

17:                                               ; preds = %10
  %18 = getelementptr inbounds i8, ptr %5, i64 -8
  %19 = load i64, ptr %18, align 8, !tbaa !5
  %20 = sub i64 %9, %19
  br label %21

21:                                               ; preds = %17, %15
  %22 = phi ptr [ %16, %15 ], [ %18, %17 ]
  %23 = phi i64 [ %9, %15 ], [ %20, %17 ]
  br label %3

24:                                               ; preds = %10
  %25 = getelementptr inbounds i8, ptr %11, i64 2
  %26 = load i8, ptr %12, align 1, !tbaa !11
  %27 = or i8 %26, 1
  %28 = zext i8 %27 to i64
  %29 = udiv i64 %9, %28
  br label %33

30:                                               ; preds = %10
  tail call void @observe(i64 noundef %9) #4
  br label %10

31:                                               ; preds = %10
  %32 = tail call i64 asm "", "=&r,r,r,~{dirflag},~{fpsr},~{flags}"(i64 %9, ptr %5) #5, !srcloc !12
  br label %33

33:                                               ; preds = %31, %24
  %34 = phi ptr [ %25, %24 ], [ %12, %31 ]
  %35 = phi i64 [ %29, %24 ], [ %32, %31 ]
  br label %7
}

attributes #0 = { nounwind "min-legal-vector-width"="0" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "min-legal-vector-width"="0" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nobuiltin nounwind "no-builtins" }
attributes #5 = { nounwind memory(none) }

!llvm.module.flags = !{!0, !1, !2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = distinct !{!3, !4}
!4 = !{!"llvm.loop.mustprogress"}
!5 = !{!6, !6, i64 0}
!6 = !{!"long", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C/C++ TBAA"}
!9 = distinct !{!9, !4}
!10 = distinct !{!10, !4}
!11 = !{!7, !7, i64 0}
!12 = !{i64 1546}
