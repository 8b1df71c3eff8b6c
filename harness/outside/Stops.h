// An outside llc has no probes. It is run once for each position in the span,
// with flags that stop it there.

#ifndef RAFUZZ_HARNESS_OUTSIDE_STOPS_H
#define RAFUZZ_HARNESS_OUTSIDE_STOPS_H

#include "harness/pipeline/LlcFlags.h"
#include "harness/pipeline/Span.h"

namespace rafuzz {

class Stops {
public:
  /// \p Pipeline is all that llc runs for a target of \p Family, whatever start
  /// and stop \p Flags give.
  static llvm::Expected<Stops> among(llvm::ArrayRef<std::string> Pipeline,
                                     const LlcFlags &Flags,
                                     llvm::StringRef Family = "");

  /// Has only the passes at which every llc can stop, and an empty name for
  /// those between two parts. An allocator and its rewriter count as one, since
  /// MIR does not hold the assignment.
  const Span &span() const { return Plan; }

  /// Whether no pass runs before position 0.
  bool startsAtOnce() const { return StartsAtOnce; }
  /// Whether \p At follows a pass that shows only in the assembly. The flags
  /// then give that, and those for the position before give the final MIR.
  bool isAssembly(Position At) const;
  LlcFlags flagsToReach(Position At) const;

private:
  /// The passes [Begin, End) of the pipeline.
  struct Step {
    size_t Begin;
    size_t End;
  };

  Stops(LlcFlags Flags, llvm::ArrayRef<std::string> Passes,
        std::vector<Step> Steps, Span Plan)
      : Flags(std::move(Flags)), Passes(Passes), Steps(std::move(Steps)),
        Plan(std::move(Plan)) {}

  LlcFlags flagsToStop(size_t Index, bool IsAfter) const;

  LlcFlags Flags;
  std::vector<std::string> Passes;
  std::vector<Step> Steps;
  Span Plan;
  bool StartsAtOnce = false;
};

} // namespace rafuzz

#endif
