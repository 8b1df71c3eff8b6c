; llc -mtriple=riscv64-unknown-linux-gnu -mattr=+v
; expect 22 23 main: crash postrapseudos
; CC_RISCV_FastCC gives vector registers only to types that are vectors, which a tuple is not. It
; reports that nothing matched, and a build without assertions goes on with the location of the next
; argument.
declare fastcc void @callee(target("riscv.vector.tuple", <vscale x 8 x i8>, 2), i128)

define void @f(ptr %buffer) {
  %tuple = load target("riscv.vector.tuple", <vscale x 8 x i8>, 2), ptr %buffer
  call fastcc void @callee(target("riscv.vector.tuple", <vscale x 8 x i8>, 2) %tuple, i128 5)
  ret void
}
