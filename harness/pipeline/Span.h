// Which passes of a pipeline are judged, and by which oracle.

#ifndef RAFUZZ_HARNESS_PIPELINE_SPAN_H
#define RAFUZZ_HARNESS_PIPELINE_SPAN_H

#include "harness/pipeline/PassTable.h"
#include "support/Families.h"

#include <optional>

namespace rafuzz {

/// A point between passes: N is just before pass N, and so just after pass N-1.
using Position = unsigned;

struct Span {
  /// Passes that one oracle judges together.
  struct Part {
    enum Kind : uint8_t {
      /// From the first pass of register allocation to the clean-up that
      /// directly follows it.
      Allocation,
      /// From there to the final code. On R600 it ends with the expansion of
      /// copies.
      Late,
      /// A described pass. One of allocation is a part only if it is the last
      /// pass, since the value oracle proves as much.
      Single,
    };
    Position Begin;
    Position End;
    Kind Oracle;
    const PassRow *Pass = nullptr;
  };

  /// A target may allocate some classes before others. Each is just before its
  /// pass.
  struct Round {
    Position Allocator;
    std::optional<Position> Rewriter = {}, SlotColoring = {};
  };

  /// Finds the parts by the names of the passes.
  Span(std::vector<std::string> Passes, llvm::StringRef Family);

  std::vector<std::string> Passes;
  /// In the order of their ends.
  std::vector<Part> Parts;

  std::vector<Round> Rounds;
  /// Those of the first and the last round.
  std::optional<Position> FirstAllocator;
  std::optional<Position> LastAllocator;
  /// The choices of the last allocator get written into the code.
  bool IsRewritten = false;
  /// The target's.
  std::string Family;
  /// Passes that would run after the last of `Passes`, and that the compiler
  /// cannot show a function beyond.
  std::vector<std::string> Unseen;

  const FamilyFacts &facts() const { return factsOf(Family); }
  /// The first part of this kind, or null.
  const Part *find(Part::Kind Wanted) const;
  /// The latest whose allocator has run at \p At, or null.
  const Round *roundAt(Position At) const;
  /// Where the parts begin and end, in order. Empty if nothing is judged.
  std::vector<Position> boundaries() const;
  /// The pass of a `Single` part that begins at \p At, if any.
  const PassRow *describedAt(Position At) const;
  bool adjoinsPassOnIR(Position At) const;
  /// Whether every virtual register must be gone at the end of allocation.
  bool assignsAll() const;
  /// Whether a pass with this role runs before \p At.
  bool hasRun(Role Pass, Position At) const;
};

} // namespace rafuzz

#endif
