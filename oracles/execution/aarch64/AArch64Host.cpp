#include "oracles/execution/Host.h"

#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace rafuzz::exec {

static constexpr StringLiteral AArch64Assembly = R"(
  .arch_extension sve
  .globl _start, rafuzz_clobber, rafuzz_preserve, rafuzz_stack
_start:
  mov x19, 0                    // read
  ldr x1, =header
  mov x2, 64
  bl transfer
  ldr x2, [x1, -64]
  bl transfer
  bl rafuzz_clobber
  ldr x0, =header + 64
  .irp n, 19,20,21,22,23,24,25,26,27,28,29
  ldr x\n, =0x3d9e51c7a2f4b800 + \n
  .endr
  .irp n, 8,9,10,11,12,13,14,15
  ldr x1, =0x3d9e51c7a2f4b800 + \n
  fmov d\n, x1
  .endr
  ldp x1, x2, [x0, 8]
  ldr x3, [x0, 24]
  stp x1, x2, [sp, -32]!
  str x3, [sp, 16]
  ldr x1, [x0, -56]
  blr x1
  add sp, sp, 32
  .irp n, 8,9,10,11,12,13,14,15
  fmov x\n, d\n
  .endr
  .irp n, 8,9,10,11,12,13,14,15,19,20,21,22,23,24,25,26,27,28,29
  ldr x1, =0x3d9e51c7a2f4b800 + \n
  sub x1, x\n, x1
  add x0, x0, x1
  .endr
  ldr x1, =header
  str x0, [x1, 16]
  mov x19, 1                    // write
  mov x2, reply_bytes
  bl transfer
  b _start

// Reads or writes descriptor x19, for all x2 bytes at x1.
transfer:
  mov x0, x19
  add x8, x19, 63
  svc 0
  cmp x0, 0
  b.le exit
  add x1, x1, x0
  subs x2, x2, x0
  b.ne transfer
  ret
exit:
  mov x8, 93
  svc 0

.macro begin_callee
  stp x0, x1, [sp, -16]
  add x0, x0, x0, lsl 2
  add x0, x0, x1
.endm
rafuzz_preserve:
  begin_callee
  ret
rafuzz_stack:
  begin_callee
  .irp n, 0, 8, 16
  ldr x1, [sp, \n]
  add x0, x0, x0, lsl 1
  add x0, x0, x1
  str x0, [sp, \n]
  .endr
  b clobber
rafuzz_clobber:
  begin_callee
clobber:
  .irp n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17
  ldr x\n, =0x6b2f91d3c5a7e84d
  .endr
  .irp n, 0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  dup v\n\().2d, x1
  .endr
  .irp n, 8,9,10,11,12,13,14,15
  mov v\n\().d[1], x1
  .endr
  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
  ptrue p\n\().s
  .endr
  ret
)";

Expected<Host> aarch64Host() {
  ErrorOr<std::string> Qemu = sys::findProgramByName("qemu-aarch64");
  if (!Qemu)
    return createStringError("qemu-aarch64 is not installed");
  return Host{{"aarch64-unknown-linux-gnu", "generic", ""},
              ELF::EM_AARCH64,
              AArch64Assembly.str(),
              {*Qemu, "-cpu", "max,sve128=on"}};
}

} // namespace rafuzz::exec
