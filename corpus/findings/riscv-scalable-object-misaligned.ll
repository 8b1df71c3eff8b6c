; llc -mtriple=riscv64 -mattr=+v
; expect 19 22 23 main: wrong prologepilog
; assignRVVStackObjectOffsets aligns each offset from the top of the area, and then adds the
; padding at the top too. The area is addressed from its aligned bottom, so with VLEN 128
; %wide lies 16 bytes above a multiple of 32.
declare void @use(ptr, ptr)

define void @f() {
  %wide = alloca <vscale x 4 x i64>, align 32
  %narrow = alloca <vscale x 1 x i64>, align 8
  call void @use(ptr %wide, ptr %narrow)
  ret void
}
