// Holds one candidate in memory, and makes edited ones from it.

#ifndef RAFUZZ_HARNESS_REDUCE_WORKBENCH_H
#define RAFUZZ_HARNESS_REDUCE_WORKBENCH_H

#include "harness/reduce/Mender.h"
#include "harness/reduce/Trial.h"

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

class Workbench : public std::enable_shared_from_this<Workbench> {
public:
  /// \p C is MIR with one function.
  static llvm::Expected<std::shared_ptr<Workbench>> open(Candidate C,
                                                         const Goal &Aim);

  const Candidate &candidate() const { return Held; }
  Cost cost() const { return Size; }
  /// Only to look at.
  Draft draft() const { return draftOf(*MF); }

  using Change = llvm::function_ref<void(Draft &)>;
  struct Rules {
    bool MustShrink;
    /// The hashes of the candidates that were tried.
    llvm::DenseSet<uint64_t> &Tried;
  };

  /// Whether editCopy() and compile() see all of the function.
  bool canCopy() const;
  /// These give the result of \p Edit if that is valid, new, and as \p How
  /// demands. Only an edit in a fork may change the module.
  std::shared_ptr<Workbench> editCopy(Change Edit, const Rules &How);
  std::optional<Candidate> editInFork(Change Edit, const Rules &How);

  /// What our own LLVM makes of the function as it stands in memory.
  Outcome compile(Containment How);

private:
  /// What a parsed candidate shares with its edited copies.
  struct Ground;

  Workbench(std::shared_ptr<Ground> Shared, Candidate C)
      : Shared(std::move(Shared)), Held(std::move(C)) {}
  Draft draftOf(llvm::MachineFunction &Subject) const;
  std::optional<Candidate> apply(Change Edit, llvm::MachineFunction &Subject,
                                 const Rules &How) const;

  std::shared_ptr<Ground> Shared;
  /// A copy borrows from the function that it was made of.
  std::shared_ptr<Workbench> Original;
  std::unique_ptr<llvm::MachineFunction> Copy;
  llvm::MachineFunction *MF = nullptr;
  Candidate Held;
  Cost Size;
};

} // namespace rafuzz

#endif
