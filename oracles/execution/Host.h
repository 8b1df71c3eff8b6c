// The program that runs real machine code, for each target that has one.
//
// It loops: read a 64-byte header to `header`, read as many bytes as its first
// word says to just after it, call the address in its second word with that
// buffer, put the result in its third word, and write header and buffer back.
// If the call did not restore a register that it must, the result is off by the
// difference. The program also holds the callees of support/Convention.h.

#ifndef RAFUZZ_ORACLES_EXECUTION_HOST_H
#define RAFUZZ_ORACLES_EXECUTION_HOST_H

#include "support/Targets.h"

#include "llvm/MC/MCSubtargetInfo.h"

namespace rafuzz::exec {

struct Host {
  TargetSpec Target;
  uint16_t ElfMachine;
  /// With `header` and `reply_bytes` left to be defined.
  std::string Assembly;
  /// What to put before the program's name to start it.
  std::vector<std::string> Launcher;
};

/// These fail if this machine cannot run such code, and say why.
llvm::Expected<Host> x86Host(const llvm::MCSubtargetInfo &For);
llvm::Expected<Host> aarch64Host();
llvm::Expected<Host> riscvHost();

} // namespace rafuzz::exec

#endif
