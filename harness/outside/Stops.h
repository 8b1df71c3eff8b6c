// An outside llc has no probes. It is run once for each position in the span,
// with flags that stop it there.

#ifndef RAFUZZ_HARNESS_OUTSIDE_STOPS_H
#define RAFUZZ_HARNESS_OUTSIDE_STOPS_H

#include "harness/outside/Llc.h"
#include "harness/pipeline/Span.h"

namespace rafuzz {

class Stops {
public:
  /// Asks \p Compiler which passes it runs with \p Flags, which name the
  /// triple.
  static llvm::Expected<Stops> find(const Llc &Compiler, const LlcFlags &Flags);
  /// \p Passes is the whole pipeline, whatever start and stop \p Flags give.
  static llvm::Expected<Stops> among(llvm::ArrayRef<std::string> Passes,
                                     const LlcFlags &Flags);

  /// Has only the passes at which every llc can stop. An allocator and its
  /// rewriter count as one, since MIR does not hold the assignment.
  const Span &span() const { return Plan; }

  /// \p IsResumed says that the input is what llc printed at position 0.
  LlcFlags flagsToReach(Position At, bool IsResumed) const;

  /// A described pass, and the flags that show each side of it. For a pass that
  /// shows in the assembly, those give the final MIR and the assembly.
  struct Visit {
    const PassDescription *Pass;
    LlcFlags Before, After;
    /// Nothing later is judged.
    bool IsLast;
  };
  llvm::ArrayRef<Visit> visits() const { return Visits; }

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

  std::string instance(size_t Index) const;
  LlcFlags flagsToStop(size_t Index, bool IsAfter) const;
  void addVisit(size_t Index, const PassDescription &Pass);

  LlcFlags Flags;
  std::vector<std::string> Passes;
  std::vector<Step> Steps;
  Span Plan;
  std::vector<Visit> Visits;
};

} // namespace rafuzz

#endif
