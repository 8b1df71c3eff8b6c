; llc -mtriple=x86_64-unknown-linux-gnu -mcpu=x86-64-v3
; expect 19 22 23 main: wrong prologepilog
; The frame needs no realignment when prologepilog erases the markers of the call, as it may where
; the frame pointer reaches every slot. The saves of ymm registers then bring a realignment, so
; slots are reached from the stack pointer, with no marker left to say that it has moved.
declare void @llvm.experimental.stackmap(i64 immarg, i32 immarg, ...) #0

declare void @callee128()

declare void @callee144(ptr, i32, ptr, ptr, i32, ptr, ptr, i16)

define preserve_allcc void @f(ptr %buffer, i32 %0, i16 %1, i32 %2, i1 %3) {
b0:
  %4 = getelementptr i8, ptr %buffer, i32 128
  %5 = getelementptr i8, ptr %buffer, i32 1344
  br i1 %3, label %b5, label %b2

b2:
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 1, i32 0, i32 %2, i32 1, i32 %2)
  ret void

b5:
  call void @callee128()
  call void @callee144(ptr %buffer, i32 %0, ptr %buffer, ptr %buffer, i32 %2, ptr %4, ptr %5, i16 %1)
  ret void
}

attributes #0 = { nocallback nofree nosync willreturn }
