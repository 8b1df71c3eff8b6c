// The static oracles, as the harness calls them. docs/oracles.md says what each
// proves.

#ifndef RAFUZZ_ORACLES_ORACLES_H
#define RAFUZZ_ORACLES_ORACLES_H

#include "oracles/Verdict.h"

#include <memory>

namespace llvm {
class MachineFunction;
class VirtRegMap;
} // namespace llvm

namespace rafuzz {

/// Printing instructions costs more than judging them. Judge with `Brief`, and
/// repeat a failure with `Explained` to get its remarks. The verdict and the
/// cause are the same either way.
enum class Detail { Brief, Explained };

/// A function before some passes, which outlives their changes to it. Its IR
/// module and target machine must stay alive.
class Reference {
public:
  Reference(const llvm::MachineFunction &Before, Detail Level);
  Reference(Reference &&) noexcept;
  Reference &operator=(Reference &&) noexcept;
  ~Reference();

  /// Operand constraints and values. \p After may still have virtual registers,
  /// so one reference judges every pass of a span in turn. The passes may split
  /// edges but not otherwise change the control flow, nor lower the frame.
  Judgement judge(const llvm::MachineFunction &After) const;
  /// The same without remarks, whatever the reference's level of detail.
  Judgement judgeBriefly(const llvm::MachineFunction &After) const;

private:
  struct State;
  std::unique_ptr<State> Self;
};

/// When Z3 repeats the direct evaluation of the interference constraints.
enum class SolverUse { OnFailure, Always };

/// The allocator's decisions, taken just before the rewriter runs.
class AssignmentRecord {
public:
  AssignmentRecord(const llvm::MachineFunction &MF,
                   const llvm::VirtRegMap &Assignment, Detail Level);
  AssignmentRecord(AssignmentRecord &&) noexcept;
  AssignmentRecord &operator=(AssignmentRecord &&) noexcept;
  ~AssignmentRecord();

  /// Call these two around stack slot coloring, if it runs, to have the sharing
  /// of slots judged as well.
  void beforeSlotColoring(const llvm::MachineFunction &MF);
  void afterSlotColoring(const llvm::MachineFunction &MF);

  /// Interference.
  Judgement judge(SolverUse Use) const;

private:
  struct State;
  std::unique_ptr<State> Self;
};

/// Whether \p MF, at some point before the allocator, has an assignment:
/// `gave-up` if it has, `infeasible` if not, or `unknown`. Ask before the
/// allocator runs, and use the answer if it then runs out of registers.
Judgement judgeFeasibility(const llvm::MachineFunction &MF);

/// What a part of code generation must leave none of.
enum class Leftover : uint8_t { VirtualRegister, FrameIndex, Copy };

/// `wrong` if an instruction of \p MF still has what should be \p Gone.
Judgement judgeCompleteness(const llvm::MachineFunction &MF, Leftover Gone);

/// Spill slots and callee-saved registers, just after `prologepilog`.
Judgement judgeFrame(const llvm::MachineFunction &MF);

} // namespace rafuzz

#endif
