// Bitcode inside objects, programs and archives.

#ifndef RAFUZZ_HARNESS_PROJECT_CONTAINERS_H
#define RAFUZZ_HARNESS_PROJECT_CONTAINERS_H

#include "harness/pipeline/Source.h"

namespace rafuzz {

/// Whether \p Bytes are an object, a program or an archive.
bool isContainer(llvm::StringRef Bytes);

struct Contents {
  /// Named as "lib.a(member.o)".
  std::vector<Source> Modules;
  /// The objects that have machine code only.
  std::vector<std::string> Bare;
};
llvm::Expected<Contents> unpack(const Source &Container);

} // namespace rafuzz

#endif
