// A file without a name, for another process's input or output. Nothing is left
// behind, however the program ends.

#ifndef RAFUZZ_SUPPORT_MEMORYFILE_H
#define RAFUZZ_SUPPORT_MEMORYFILE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace rafuzz {

class MemoryFile {
public:
  explicit MemoryFile(llvm::StringRef Contents = "");
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;
  ~MemoryFile();

  int descriptor() const { return Descriptor; }
  uint64_t size() const;
  std::string contents() const;
  void clear() const;

private:
  int Descriptor;
};

/// What \p Work writes to standard error, which does not get it.
std::string captureStandardError(llvm::function_ref<void()> Work);

} // namespace rafuzz

#endif
