// An object file, linked for a given address in another process.

#ifndef RAFUZZ_ORACLES_EXECUTION_OBJECTIMAGE_H
#define RAFUZZ_ORACLES_EXECUTION_OBJECTIMAGE_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace rafuzz::exec {

struct ObjectImage {
  static constexpr unsigned MaxBytes = 1 << 22;

  std::vector<uint8_t> Bytes;
  /// The addresses of its global symbols.
  llvm::StringMap<uint64_t> Symbols;

  static llvm::Expected<ObjectImage>
  link(llvm::StringRef Object, uint64_t Address,
       const llvm::StringMap<uint64_t> &Imports);
};

} // namespace rafuzz::exec

#endif
