// Follows one function through the passes after allocation, one at a time.
//
// The code after each pass is proved against the oldest form of the function
// that is known to be right, the anchor, so that no flag is taken on trust.
// Where that step is too far, the code just before the pass becomes the anchor,
// once its flags have been proved. A pass that needs a rule which it is known
// to lack is trusted, and its output is the anchor for the next.

#ifndef RAFUZZ_HARNESS_JUDGE_CHAINJUDGE_H
#define RAFUZZ_HARNESS_JUDGE_CHAINJUDGE_H

#include "harness/judge/Breach.h"
#include "oracles/Oracles.h"

namespace rafuzz {

class ChainJudge {
public:
  /// \p MF is at the beginning of \p Part, and has been proved against
  /// \p Earlier if there is one.
  ChainJudge(const Span &Plan, const Span::Part &Part,
             const llvm::MachineFunction &MF,
             std::optional<Specification> Earlier, Detail Level);

  /// Where a compiler leaves out a position, the next pass is blamed, unless
  /// one of them has no rules.
  void see(Position At, const llvm::MachineFunction &MF);

  /// \p Liveness is whether later passes will rely on the flags.
  std::optional<Breach> breach(LivenessFlags Liveness) const;
  const Specification &anchor() const { return *Anchor; }
  /// The passes that changed the function and were not judged.
  const std::vector<std::string> &trusted() const { return Trusted; }

private:
  void moveAnchor();
  void prove(Position At, const llvm::MachineFunction &MF);
  void proveAlone(Position At, const llvm::MachineFunction &MF);
  void confirm(const llvm::MachineFunction &MF);
  /// Nothing if the passes since the last position may be trusted instead.
  std::optional<Judgement> objection(Position At, Judgement Failure) const;
  void trust(Position At);
  llvm::ArrayRef<std::string> passesUpTo(Position At) const;

  const Span &Plan;
  Detail Level;
  Position LastSeen, End;
  uint64_t Fingerprint;
  std::optional<Specification> Anchor;
  /// The program reads undefined bytes, and the anchor no longer shows which.
  bool HidesUndefined;
  bool HasAnchorMoved = false;
  /// The last form that was right, if that is not the anchor.
  std::optional<Specification> Latest;
  /// The last form whose flags were true, while a later one's are false.
  std::optional<Specification> BeforeMisleading;
  std::optional<Breach> First, Misleading;
  std::vector<std::string> Trusted;
};

} // namespace rafuzz

#endif
