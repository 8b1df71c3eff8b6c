; llc -mtriple=riscv64-linux-gnu -mattr=+v
; expect 19 22 23 main: correct
; trusts nothing
; Both rounds of allocation, a scalable slot, and an opcode whose meaning LLVM 19 reverses.
declare void @callee()
define i64 @counts(<vscale x 4 x i32> %a, <vscale x 4 x i32> %b, i64 %n) nounwind {
  call void @callee()
  %less = icmp slt <vscale x 4 x i32> %a, %b
  %count = call i64 @llvm.riscv.vcpop.nxv4i1.i64(<vscale x 4 x i1> %less, i64 %n)
  ret i64 %count
}
