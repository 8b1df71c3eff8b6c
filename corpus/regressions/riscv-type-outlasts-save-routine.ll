; llc -mtriple=riscv64 -mattr=+v,+save-restore
; expect 22 23 main: correct
; The prologue is shrink-wrapped into %calls, after the only vsetvli. Its routine leaves the
; vector type and length alone.
declare void @callee()

define void @f(ptr %from, ptr %to, i64 %count, i1 %goes_on) nounwind {
  %first = call <vscale x 2 x i32> @llvm.riscv.vle(<vscale x 2 x i32> poison, ptr %from, i64 %count)
  call void @llvm.riscv.vse(<vscale x 2 x i32> %first, ptr %to, i64 %count)
  br i1 %goes_on, label %calls, label %done

calls:
  call void @llvm.riscv.vse(<vscale x 2 x i32> %first, ptr %from, i64 %count)
  call void @callee()
  br label %done

done:
  ret void
}
