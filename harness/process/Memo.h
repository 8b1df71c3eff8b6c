// Answers that cost a process each, kept for all the processes of one command.

#ifndef RAFUZZ_HARNESS_PROCESS_MEMO_H
#define RAFUZZ_HARNESS_PROCESS_MEMO_H

#include "llvm/ADT/StringRef.h"

#include <array>
#include <atomic>
#include <optional>
#include <vector>

namespace rafuzz {

/// Lives in shared memory. It takes no locks, since any process may be killed.
/// Once it is full, it keeps nothing more.
class Memo {
public:
  std::optional<llvm::StringRef> recall(llvm::StringRef Question) const;
  std::vector<llvm::StringRef> answers() const;
  void keep(llvm::StringRef Question, llvm::StringRef Answer);

private:
  struct Entry {
    /// Written last.
    std::atomic<uint64_t> Question;
    size_t Begin;
    size_t Size;
  };

  std::atomic<size_t> NumEntries;
  std::atomic<size_t> NumBytes;
  std::array<Entry, 1024> Entries;
  std::array<char, 1 << 24> Bytes;
};

} // namespace rafuzz

#endif
