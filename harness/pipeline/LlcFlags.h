// An llc command line, as a value. Inside rafuzz it has the pass names of the
// table, and each compiler puts in its own.

#ifndef RAFUZZ_HARNESS_PIPELINE_LLCFLAGS_H
#define RAFUZZ_HARNESS_PIPELINE_LLCFLAGS_H

#include "harness/pipeline/PassTable.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace rafuzz {

/// The flags whose values are passes.
inline constexpr llvm::StringLiteral SpanFlags[] = {
    "run-pass", "start-before", "start-after", "stop-before", "stop-after"};

/// Each chooses the allocator of one round: AMDGCN's three, and RISC-V's first.
inline constexpr llvm::StringRef RoundFlags[] = {
    "sgpr-regalloc", "wwm-regalloc", "vgpr-regalloc", "riscv-rvv-regalloc"};

class LlcFlags {
public:
  struct Flag {
    std::string Name; ///< Without dashes. `-O2` has the name "O".
    std::string Value;
  };

  /// Takes every spelling that llc does. Flags that only concern llc's output,
  /// such as -o, are dropped.
  static llvm::Expected<LlcFlags> parse(llvm::ArrayRef<std::string> Words);
  /// The same, but words that are no flags are passed over, and passes keep
  /// their spelling.
  static LlcFlags among(llvm::ArrayRef<std::string> Words);

  bool empty() const { return Flags.empty(); }
  llvm::ArrayRef<Flag> all() const { return Flags; }
  bool has(llvm::StringRef Name) const;
  /// The last value given, or nothing.
  llvm::StringRef value(llvm::StringRef Name) const;
  /// All values given, split at commas.
  std::vector<std::string> values(llvm::StringRef Name) const;

  /// Replaces any earlier value.
  LlcFlags &set(llvm::StringRef Name, llvm::StringRef Value);
  LlcFlags &set(llvm::StringRef Name, Role Pass) {
    return set(Name, nameOf(Pass));
  }
  /// Keeps earlier values.
  LlcFlags &add(Flag More);
  LlcFlags &remove(llvm::StringRef Name);
  LlcFlags &append(const LlcFlags &More);

  /// Whether the flags say at which pass to start.
  bool choosesStart() const;
  /// The same for the pass at which to stop.
  bool choosesStop() const;
  LlcFlags &removeStart() {
    return remove("start-before").remove("start-after");
  }
  LlcFlags &removeStop() { return remove("stop-before").remove("stop-after"); }
  /// Has \p Rename replace the name of every pass.
  LlcFlags &
  renamePasses(llvm::function_ref<llvm::StringRef(llvm::StringRef)> Rename);
  /// From "0" to "3", if it is valid.
  llvm::StringRef level() const { return has("O") ? value("O") : "2"; }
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
  /// After the last pass that is judged on a target of \p Family.
  LlcFlags &stopAfterSpan(llvm::StringRef Family);
  /// For an LLVM that lacks -optimize-regalloc, and goes by the allocator.
  LlcFlags &removePipelineSwitch();

  std::vector<std::string> words() const;
  /// "llc -mtriple=...", quoted for a shell.
  std::string command() const;

private:
  LlcFlags &nameAllocator(llvm::StringRef Name);

  std::vector<Flag> Flags;
};

/// The words of \p Text, with quotes and backslashes as a shell takes them.
std::vector<std::string> splitCommand(llvm::StringRef Text);
std::string quotedForShell(llvm::StringRef Word);

/// Whether \p Flags start or stop at a pass that some versions do without.
bool namesOptionalPass(const LlcFlags &Flags);
/// Moves such a start or stop to the next pass that is among \p Passes, unless
/// it is there itself.
LlcFlags passOverMissing(LlcFlags Flags, llvm::ArrayRef<std::string> Passes);

} // namespace rafuzz

#endif
