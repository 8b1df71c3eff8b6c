// The static oracles, as the harness calls them. docs/oracles.md says what each
// proves.

#ifndef RAFUZZ_ORACLES_ORACLES_H
#define RAFUZZ_ORACLES_ORACLES_H

#include "oracles/Verdict.h"

#include "llvm/ADT/ArrayRef.h"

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

/// What the passes may have done. The rules that only those after allocation
/// call for lengthen the search.
enum class Rewrites : uint8_t { OfAllocation, Any };

/// An `undef` flag, an `IMPLICIT_DEF` or a missing live-in says that a value
/// does not matter. Of an input that is the specification. Of an output it is a
/// claim, which later passes will rely on and the hardware will not.
enum class LivenessFlags : uint8_t { Ignored, Believed };

/// Whether a function is known to be right, or comes from a pass without rules.
enum class Standing : uint8_t { Proved, Trusted };

/// A function before some passes, which outlives their changes to it. Its IR
/// module and target machine must stay alive.
class Specification {
public:
  /// \p Earlier is the same function before further passes, and knows what a
  /// lowered frame no longer shows.
  Specification(const llvm::MachineFunction &Before, Detail Level,
                const Specification *Earlier = nullptr,
                Standing Is = Standing::Proved);
  Specification(Specification &&) noexcept;
  Specification &operator=(Specification &&) noexcept;
  ~Specification();

  /// Operand constraints, the frame and values. \p After may still have virtual
  /// registers, so one specification judges every pass of a span in turn. If it
  /// is right only while its flags are ignored, it is `malformed`.
  Judgement judge(const llvm::MachineFunction &After,
                  Rewrites Allowed = Rewrites::OfAllocation,
                  LivenessFlags Liveness = LivenessFlags::Believed) const;
  /// The same without remarks, whatever its own level of detail.
  Judgement judgeBriefly(const llvm::MachineFunction &After,
                         Rewrites Allowed = Rewrites::OfAllocation) const;
  /// Whether an instruction may read bytes that nothing has defined, without an
  /// `undef` flag to say so. They get a register like any other, and a later
  /// form of the function does not show that its contents do not matter.
  bool readsUndefinedBytes() const;
  /// Whether \p Final, a later form, keeps the registers that interprocedural
  /// allocation tells its callers about in \p Mask.
  Judgement judgePromise(const llvm::MachineFunction &Final,
                         llvm::ArrayRef<uint32_t> Mask) const;

private:
  struct State;
  std::unique_ptr<State> Self;
};

/// When Z3 repeats the direct evaluation of the interference constraints.
enum class SolverUse { OnFailure, Always };

/// Where LLVM tracks lanes, the coalescer erases the IMPLICIT_DEF of one, and
/// only its live intervals then know that the lane's old value has ended.
/// Where 16-bit values are lanes, a read of a single register may include one.
enum class LaneEnds { Shown, MayBeErased, OfHalvesMayBeErased };
LaneEnds laneEndsAfterCoalescing(const llvm::MachineFunction &Input);

/// The allocator's decisions, taken just before the rewriter runs.
class AssignmentRecord {
public:
  AssignmentRecord(const llvm::MachineFunction &MF,
                   const llvm::VirtRegMap &Assignment, Detail Level,
                   LaneEnds Ends);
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

/// `wrong` if the allocated \p MF keeps a value in an x87 register across a
/// call.
Judgement judgeFloatStack(const llvm::MachineFunction &MF);

/// Whether each return of \p MF finds those threads enabled that were so at its
/// entry. That is so on any target that has no threads.
bool restoresThreadMask(const llvm::MachineFunction &MF);

/// Changes with the code and its flags, and is the same in every process.
uint64_t fingerprint(const llvm::MachineFunction &MF);

} // namespace rafuzz

#endif
