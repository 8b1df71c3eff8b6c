; llc -mtriple=riscv64-unknown-linux-gnu -mattr=+v
; expect 19 22 23 main: wrong riscv-insert-vsetvli
; RISCVInsertVSETVLI::doPRE moves the vsetvli of %b9 to the end of %b8. The asm goto there reaches
; %b9 without passing it.
declare i16 @llvm.vector.reduce.add.v8i16(<8 x i16>) #0

define void @f(ptr %buffer, i1 %0) {
b0:
  %1 = trunc <8 x i32> zeroinitializer to <8 x i16>
  br i1 %0, label %b9, label %b8

b8:
  callbr void asm sideeffect "", "!i,!i"()
          to label %b9 [label %b9, label %b9]

b9:
  %2 = call i16 @llvm.vector.reduce.add.v8i16(<8 x i16> %1)
  store i16 %2, ptr %buffer, align 16
  ret void
}

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
