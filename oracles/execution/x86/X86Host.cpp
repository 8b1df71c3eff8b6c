#include "oracles/execution/Host.h"

#include "llvm/BinaryFormat/ELF.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace rafuzz::exec {

static constexpr StringLiteral X86Assembly = R"(
  .globl _start, rafuzz_clobber, rafuzz_preserve
_start:
  xor %ebx, %ebx                # read
  mov $header, %esi
  mov $64, %edx
  call transfer
  mov header, %rdx
  call transfer
  call rafuzz_clobber
  mov $header + 64, %edi
  call *header + 8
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

rafuzz_preserve:
  lea (%rdi,%rdi,4), %rax
  add %rsi, %rax
  ret
rafuzz_clobber:
  call rafuzz_preserve
  .irp r, rcx, rdx, rsi, rdi, r8, r9, r10, r11
  movabs $0x6b2f91d3c5a7e84d, %\r
  .endr
  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  vpbroadcastq %rcx, %zmm\n
  .endr
  .irp n, 0,1,2,3,4,5,6,7
  kmovq %rcx, %k\n
  .endr
  ret
)";

Expected<Host> x86Host() {
  if (Triple(sys::getProcessTriple()).getArch() != Triple::x86_64)
    return createStringError("this machine is not x86-64");
  const auto Features = sys::getHostCPUFeatures();
  for (StringRef Needed :
       {"avx512f", "avx512vl", "avx512bw", "avx512dq", "avx512cd", "bmi2"})
    if (!Features.lookup(Needed))
      return createStringError("this processor lacks " + Needed);
  return Host{{"x86_64-unknown-linux-gnu", "x86-64-v4", ""},
              ELF::EM_X86_64,
              X86Assembly,
              {}};
}

} // namespace rafuzz::exec
