#include "oracles/execution/Host.h"

#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace rafuzz::exec {

static constexpr StringLiteral RISCVAssembly = R"(
  .option norelax
  .globl _start, rafuzz_clobber, rafuzz_preserve, rafuzz_stack
_start:
.Lnext:
  li a3, 0                      # read
  li a1, header
  li a2, 64
  jal .Ltransfer
  ld a2, -64(a1)
  jal .Ltransfer
  fence.i
  jal .Lclobber
  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11
  li s\n, 0x3d9e51c7a2f4b800 + \n
  fmv.d.x fs\n, s\n
  .endr
  li a0, header + 64
  addi sp, sp, -32
  .irp n, 0, 8, 16
  ld a1, 8 + \n(a0)
  sd a1, \n(sp)
  .endr
  ld a1, -56(a0)
  jalr a1
  addi sp, sp, 32
  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11
  li a1, 0x3d9e51c7a2f4b800 + \n
  fmv.x.d a2, fs\n
  add a0, a0, a2
  add a0, a0, s\n
  sub a0, a0, a1
  sub a0, a0, a1
  .endr
  li a1, header
  sd a0, 16(a1)
  li a3, 1                      # write
  li a2, reply_bytes
  jal .Ltransfer
  j .Lnext

# Reads or writes descriptor a3, for all a2 bytes at a1.
.Ltransfer:
  mv a0, a3
  addi a7, a3, 63
  ecall
  blez a0, .Lexit
  add a1, a1, a0
  sub a2, a2, a0
  bnez a2, .Ltransfer
  ret
.Lexit:
  li a7, 93
  ecall

.macro begin_callee
  sd a0, -8(sp)
  sd a1, -16(sp)
  sh2add a0, a0, a0
  add a0, a0, a1
.endm
rafuzz_preserve:
  begin_callee
  ret
rafuzz_stack:
  begin_callee
  .irp n, 0, 8, 16
  ld a1, \n(sp)
  sh1add a0, a0, a0
  add a0, a0, a1
  sd a0, \n(sp)
  .endr
  j .Lclobber
rafuzz_clobber:
  begin_callee
.Lclobber:
  li a1, 0x6b2f91d3c5a7e84d
  vsetvli a2, zero, e64, m8, ta, ma
  .irp n, 0,8,16,24
  vmv.v.x v\n, a1
  .endr
  vsetivli zero, 0, e8, mf8, ta, ma
  .irp n, 5,6,7,12,13,14,15,16,17,28,29,30,31
  mv x\n, a1
  .endr
  .irp n, 0,1,2,3,4,5,6,7,10,11,12,13,14,15,16,17,28,29,30,31
  fmv.d.x f\n, a1
  .endr
  ret

# What a runtime library has for -msave-restore.
.macro each_saved how, count, top
  \how ra, \top - 8(sp)
  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11
  .if \n < \count
  \how s\n, \top - 16 - 8 * \n(sp)
  .endif
  .endr
.endm
.irp count, 0,1,2,3,4,5,6,7,8,9,10,11,12
  .globl __riscv_save_\count, __riscv_restore_\count
  .set .Lsize\count, (\count + 2) / 2 * 16
__riscv_save_\count:
  addi sp, sp, -.Lsize\count
  each_saved sd, \count, .Lsize\count
  jr t0
__riscv_restore_\count:
  each_saved ld, \count, .Lsize\count
  addi sp, sp, .Lsize\count
  ret
.endr
)";

Expected<Host> riscvHost() {
  if (!compat::LinksRISCV)
    return createStringError("this LLVM cannot link RISC-V code in memory");
  ErrorOr<std::string> Qemu = sys::findProgramByName("qemu-riscv64");
  if (!Qemu)
    return createStringError("qemu-riscv64 is not installed");
  return Host{{"riscv64-unknown-linux-gnu", "generic-rv64",
               "+m,+f,+d,+v,+zba,+zifencei"},
              ELF::EM_RISCV,
              RISCVAssembly.str(),
              {*Qemu, "-cpu", "rv64,v=true,vlen=128,vext_spec=v1.0"}};
}

} // namespace rafuzz::exec
