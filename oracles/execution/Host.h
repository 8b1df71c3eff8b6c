// The program that runs real machine code, for each target that has one.
//
// It loops: read a 64-byte header to `header`, read as many bytes as its first
// word says to just after it, call the address in its second word with that
// buffer, put the result in its third word, and write header and buffer back.
// It also holds the callees of support/Convention.h.

#ifndef RAFUZZ_ORACLES_EXECUTION_HOST_H
#define RAFUZZ_ORACLES_EXECUTION_HOST_H

#include "support/Targets.h"

namespace rafuzz::exec {

struct Host {
  TargetSpec Target;
  uint16_t ElfMachine;
  /// With `header` and `reply_bytes` left to be defined.
  llvm::StringRef Assembly;
  /// What to put before the program's name to start it.
  std::vector<std::string> Launcher;
};

/// These fail if this machine cannot run such code, and say why.
llvm::Expected<Host> x86Host();
llvm::Expected<Host> aarch64Host();

} // namespace rafuzz::exec

#endif
