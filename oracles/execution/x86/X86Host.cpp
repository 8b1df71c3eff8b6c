#include "oracles/execution/Host.h"

#include "llvm/BinaryFormat/ELF.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace rafuzz::exec {

static constexpr StringLiteral X86Assembly = R"(
  .globl _start, rafuzz_clobber, rafuzz_preserve, rafuzz_stack
_start:
  xor %ebx, %ebx                # read
  mov $header, %esi
  mov $64, %edx
  call transfer
  mov header, %rdx
  call transfer
  call rafuzz_clobber
  mov $header + 64, %edi
  .set mark, -0x3d9e51c7
  .irp r, rbx, rbp, r12, r13, r14, r15
  .set mark, mark + 0x10101
  mov $mark, %\r
  .endr
  push $0
  .irp n, 24, 16, 8
  push \n(%rdi)
  .endr
  call *header + 8
  add $32, %rsp
  .irp r, r15, r14, r13, r12, rbp, rbx
  lea -mark(%rax,%\r), %rax
  .set mark, mark - 0x10101
  .endr
  mov %rax, header + 16
  mov $1, %ebx                  # write
  mov $header, %esi
  mov $reply_bytes, %edx
  call transfer
  jmp _start

# System call %ebx on descriptor %ebx, for all %rdx bytes at %rsi.
transfer:
  mov %ebx, %eax
  mov %ebx, %edi
  syscall
  test %rax, %rax
  jle exit
  add %rax, %rsi
  sub %rax, %rdx
  jnz transfer
  ret
exit:
  mov $60, %eax
  syscall

.macro begin_callee
  movaps %xmm0, -24(%rsp)       # faults if the stack is misaligned
  lea (%rdi,%rdi,4), %rax
  add %rsi, %rax
.endm
rafuzz_preserve:
  begin_callee
  ret
rafuzz_stack:
  begin_callee
  .irp n, 8, 16, 24
  lea (%rax,%rax,2), %rax
  add \n(%rsp), %rax
  notq \n(%rsp)
  .endr
  jmp clobber
rafuzz_clobber:
  begin_callee
clobber:
  .irp r, rcx, rdx, rsi, rdi, r8, r9, r10, r11
  movabs $0x6b2f91d3c5a7e84d, %\r
  .endr
)";

static constexpr StringLiteral ClobberOfAVX2 = R"(
  vmovq %rcx, %xmm0
  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
  vpbroadcastq %xmm0, %ymm\n
  .endr
  ret
)";

static constexpr StringLiteral ClobberOfAVX512 = R"(
  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  vpbroadcastq %rcx, %zmm\n
  .endr
  .irp n, 0,1,2,3,4,5,6,7
  kmovq %rcx, %k\n
  .endr
  ret
)";

Expected<Host> x86Host(const MCSubtargetInfo &For) {
  if (Triple(sys::getProcessTriple()).getArch() != Triple::x86_64)
    return createStringError("this machine is not x86-64");
  const auto Features = sys::getHostCPUFeatures();
  for (StringRef Needed : {"avx2", "fma", "bmi2"})
    if (!Features.lookup(Needed))
      return createStringError("this processor lacks " + Needed);
  for (StringRef Needed :
       {"avx512f", "avx512vl", "avx512bw", "avx512dq", "avx512cd"})
    if (For.checkFeatures(("+" + Needed).str()) && !Features.lookup(Needed))
      return createStringError("this processor lacks " + Needed +
                               "; try --target x86 -- -mcpu=x86-64-v3");
  return Host{{"x86_64-unknown-linux-gnu", "x86-64-v4", ""},
              ELF::EM_X86_64,
              (X86Assembly + (For.checkFeatures("+avx512f") ? ClobberOfAVX512
                                                            : ClobberOfAVX2))
                  .str(),
              {}};
}

} // namespace rafuzz::exec
