; llc
; expect 19 22 23 main: gave-up greedy
; The coalescer makes the operand a lane of the loaded tuple, and neither greedy nor basic
; copies it out again. No three registers in a row survive the assembly, so llc reports
; that it needs more registers, with 21 free. It compiles with -join-liveintervals=0.
target triple = "aarch64-linux-gnu"
define void @f(ptr %p) {
  %all = call { <16 x i8>, <16 x i8>, <16 x i8> } @llvm.aarch64.neon.ld1x3.v16i8.p0(ptr %p)
  %one = extractvalue { <16 x i8>, <16 x i8>, <16 x i8> } %all, 1
  call void asm sideeffect "// $0", "w,~{v2},~{v5},~{v8},~{v11},~{v14},~{v17},~{v20},~{v23},~{v26},~{v29},~{v31}"(<16 x i8> %one)
  ret void
}
