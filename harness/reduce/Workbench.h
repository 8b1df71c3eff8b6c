// Holds one candidate in memory and tries edits on it. Each try is a fork,
// which needs neither a parser nor a way to undo, and may crash or hang.

#ifndef RAFUZZ_HARNESS_REDUCE_WORKBENCH_H
#define RAFUZZ_HARNESS_REDUCE_WORKBENCH_H

#include "harness/pipeline/Program.h"
#include "harness/reduce/Goal.h"
#include "harness/reduce/Mender.h"

namespace rafuzz {

/// Smaller is better, and earlier fields weigh more.
struct Cost {
  unsigned Instructions = 0;
  unsigned Blocks = 0;
  unsigned Reads = 0;
  unsigned Operands = 0;
  unsigned Flags = 0;
  size_t Characters = 0;

  auto operator<=>(const Cost &) const = default;
};

class Workbench {
public:
  /// \p C is MIR with one function.
  static llvm::Expected<std::unique_ptr<Workbench>> open(Candidate C,
                                                         const Goal &Aim);

  const Candidate &candidate() const { return Held; }
  Cost cost() const { return Size; }
  /// Edits must be left to attempt().
  Draft draft() const;

  struct Rules {
    /// Compile the edited function as it stands in memory, with our own LLVM.
    bool Compiles;
    bool MustShrink;
    /// The hashes of the candidates that were tried.
    llvm::DenseSet<uint64_t> &Tried;
  };
  /// The result of \p Change, if that is valid, new, and as \p How demands.
  std::optional<Candidate> attempt(llvm::function_ref<void(Draft &)> Change,
                                   const Rules &How);

private:
  Workbench(Candidate C, const Goal &Aim) : Held(std::move(C)), Aim(Aim) {}
  llvm::Error load();
  void attemptInChild(llvm::function_ref<void(Draft &)> Change,
                      const Rules &How);
  Outcome compile(const LlcFlags &Flags);

  Candidate Held;
  const Goal &Aim;
  Program Loaded;
  std::unique_ptr<Pipeline> Passes;
  llvm::MachineFunction *MF = nullptr;
  std::optional<Mender> Mending;
  Cost Size;
};

} // namespace rafuzz

#endif
