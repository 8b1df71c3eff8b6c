// Which passes of a pipeline are judged, and by which oracle.

#ifndef RAFUZZ_HARNESS_PIPELINE_SPAN_H
#define RAFUZZ_HARNESS_PIPELINE_SPAN_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace rafuzz {

/// A point between passes: N is just before pass N, and so just after pass N-1.
using Position = unsigned;

struct PassDescription;

struct Span {
  /// Passes that one reference judges.
  struct Part {
    Position Begin;
    Position End;
  };

  /// Finds the parts by the names of the passes.
  explicit Span(std::vector<std::string> Passes);

  std::vector<std::string> Passes;

  /// From the first pass of register allocation to the clean-up that directly
  /// follows it.
  std::optional<Part> Allocation;
  /// Just after prologepilog.
  std::optional<Position> FrameLowered;
  /// Late copy propagation, and the expansion of copies.
  std::optional<Part> Expansion;

  /// A pass with an oracle of its own, and the position just before it.
  struct Described {
    Position At;
    const PassDescription *Pass;
  };
  /// In order. A pass of allocation is here only if it is the last, since the
  /// value oracle proves as much for the whole part.
  std::vector<Described> Own;

  /// Just before these passes. A target may allocate in several rounds; the
  /// rewriter and slot coloring are those of the last.
  std::optional<Position> FirstAllocator;
  std::optional<Position> LastAllocator;
  std::optional<Position> Rewriter;
  std::optional<Position> SlotColoring;

  /// Where the parts begin and end, in order. Empty if nothing is judged.
  std::vector<Position> boundaries() const;
  /// The pass of `Own` that follows \p At, if any.
  const PassDescription *describedAt(Position At) const;
};

/// Whether \p Pass is one of those that make up register allocation.
bool isAllocationPass(llvm::StringRef Pass);
bool isAllocator(llvm::StringRef Pass);
/// The name that blame gives to the pass of \p Allocator.
std::string allocatorPass(llvm::StringRef Allocator);

/// The same for a pass that LLVM's registry does not list under \p Title.
std::string unregisteredPass(llvm::StringRef Title);

} // namespace rafuzz

#endif
