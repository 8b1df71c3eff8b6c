// An llc command line, as a value.

#ifndef RAFUZZ_HARNESS_PIPELINE_LLCFLAGS_H
#define RAFUZZ_HARNESS_PIPELINE_LLCFLAGS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace rafuzz {

/// "greedy", "basic", "fast" and "pbqp".
llvm::ArrayRef<llvm::StringRef> allocatorNames();

class LlcFlags {
public:
  struct Flag {
    std::string Name; ///< Without dashes. `-O2` has the name "O".
    std::string Value;
  };

  /// Takes every spelling that llc does. Flags that only concern llc's output,
  /// such as -o, are dropped.
  static llvm::Expected<LlcFlags> parse(llvm::ArrayRef<std::string> Words);
  /// The flags of the llc command in a comment on the first line of \p Text.
  /// Empty if there is no such command.
  static LlcFlags fromFirstLine(llvm::StringRef Text);

  bool empty() const { return Flags.empty(); }
  llvm::ArrayRef<Flag> all() const { return Flags; }
  bool has(llvm::StringRef Name) const;
  /// The last value given, or nothing.
  llvm::StringRef value(llvm::StringRef Name) const;
  /// All values given, split at commas.
  std::vector<std::string> values(llvm::StringRef Name) const;

  /// Replaces any earlier value.
  LlcFlags &set(llvm::StringRef Name, llvm::StringRef Value);
  LlcFlags &remove(llvm::StringRef Name);
  LlcFlags &append(const LlcFlags &More);

  /// Whether the flags say at which pass to start.
  bool choosesStart() const;
  /// Whether allocation includes coalescing, scheduling and the rewriter.
  bool optimizesAllocation() const;
  /// The allocator that llc would use.
  std::string allocator() const;
  /// Selects an allocator with the passes that go with it. A start or stop at a
  /// pass that those lack moves to the nearest that they have.
  LlcFlags &setAllocator(llvm::StringRef Name);
  /// Starts at the first pass of register allocation that fits a function in
  /// SSA form, or one after PHI elimination.
  LlcFlags &startAtAllocation(bool IsSSA);
  LlcFlags &stopAfterAllocation();

  std::vector<std::string> words() const;
  /// "llc -mtriple=...", quoted for a shell.
  std::string command() const;

private:
  std::vector<Flag> Flags;
};

} // namespace rafuzz

#endif
