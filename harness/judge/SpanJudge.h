// Applies the oracles to one function as it goes through a span.
//
// A first look judges each part once, at its end, and the final code against
// the function that entered allocation. If that finds something, the function
// is compiled again for a close look, which judges it after every pass and
// blames the first that breaks it.

#ifndef RAFUZZ_HARNESS_JUDGE_SPANJUDGE_H
#define RAFUZZ_HARNESS_JUDGE_SPANJUDGE_H

#include "harness/judge/AllocationJudge.h"
#include "harness/judge/ChainJudge.h"
#include "harness/judge/PassJudge.h"
#include "harness/pipeline/PassObserver.h"
#include "oracles/Oracles.h"
#include "reports/Outcome.h"

namespace rafuzz {

enum class Look : uint8_t {
  First,
  /// As brief, but pass by pass after allocation. That settles most doubts
  /// about the final code.
  Chain,
  Close,
  /// A close look that also asks whether an assignment exists.
  Feasibility,
};

/// What a judge has just seen.
struct Sight {
  Look Depth;
  const Span &Plan;
  Position At;
  bool IsFirst;
  const PassSubject &Subject;
  const llvm::VirtRegMap *Assignment;
  Verdict SoFar;
};

inline constexpr const char *InvalidInput =
    "the verifier rejects the input of allocation: ";

struct LookOptions {
  Look Depth = Look::First;
  /// Z3 repeats the checks of a function with at most so many instructions.
  unsigned SolverLimit = 0;
  /// The function is generated, so an input that the machine verifier rejects
  /// is our bug. Real code is judged regardless.
  bool IsGenerated = false;
  /// Even a first look verifies the input. A later one always does.
  bool VerifiesInput = false;
  /// What the verifier then rejects is not judged, but is `unknown` as
  /// InvalidInput.
  bool NeedsValidInput = false;
  /// For a linked-in compiler: changes the function as it enters allocation. If
  /// this returns false, the function is not judged.
  std::function<bool(llvm::MachineFunction &)> Edit = nullptr;
  /// The outcome gets the quality of the allocation.
  bool Measures = false;
  std::function<void(const Sight &)> Watch = nullptr;
};

class SpanJudge : public PassObserver {
public:
  SpanJudge(const Span &Plan, LookOptions Options)
      : Plan(Plan), Options(std::move(Options)) {}

  bool needs(Position At) const override;
  bool explains() const override { return Options.Depth > Look::Chain; }
  /// Must see the positions that it needs, in order. Others sharpen the blame.
  /// Returns false once the outcome is settled.
  bool observe(Position At, const llvm::MachineFunction &MF,
               const llvm::VirtRegMap *Assignment) override;
  bool observeIR(Position At, const llvm::Function &F,
                 const llvm::Triple &Target) override;
  void onListing(const Listing &Printed) override { Emitted = &Printed; }
  void onPromise(llvm::ArrayRef<uint32_t> Mask) override { Promise = Mask; }
  void onOutOfRegisters(llvm::StringRef Message) override;
  void onInvalidCode(Position At, llvm::StringRef Complaint) override;
  void onHiddenSpills() override { HasSpilled = true; }

  /// Lacks the names of the function and the allocator. It is `correct` only
  /// once every part has been judged.
  Outcome outcome() const;
  /// The look that would tell more, if there is one.
  std::optional<Look> nextLook() const;
  bool hasSpilled() const { return HasSpilled; }
  /// The fingerprint of the final code, if one proof was not enough for it.
  uint64_t finalCode() const { return FinalCode; }

private:
  Detail detail() const;
  bool followsChain() const;
  bool see(Position At, const PassSubject &Subject, const llvm::Triple &Target,
           const llvm::VirtRegMap *Assignment);
  void introduce(const PassSubject &Subject, const llvm::Triple &Target);
  void giveUp(std::string Reason);
  void rejectGenerated(const Judgement &Form);
  void beginPart(const Span::Part &Part, const PassSubject &Subject);
  void endPart(const Span::Part &Part, Position At, const PassSubject &Subject);
  void beginAllocation(const Span::Part &Part, const llvm::MachineFunction &MF);
  void beginLate(const Span::Part &Part, const llvm::MachineFunction &MF);
  void endLate(const Span::Part &Part, const llvm::MachineFunction &MF);
  void judgePromise(const llvm::MachineFunction &MF);
  void judgeWorkDone(Position End, const llvm::MachineFunction &MF);
  void endAllocation(const llvm::MachineFunction &MF);
  void recordFeasibility(Position At, const llvm::MachineFunction &MF);
  void followAllocation(Position At, const llvm::MachineFunction &MF,
                        const llvm::VirtRegMap *Assignment);

  void report(Judgement What, std::optional<Position> At);
  void report(Judgement What, Role Guilty);

  const Span &Plan;
  LookOptions Options;
  SolverUse Solver = SolverUse::OnFailure;
  /// The worst that any part has shown.
  Outcome Worst = Outcome::of(Judgement::correct());
  size_t NumEnded = 0;
  bool HasBegun = false;
  bool IsSettled = false;
  bool HasSpilled = false;
  bool IsOutOfRegisters = false;
  bool NeedsChain = false;
  bool ListsUndefinedLane = false;
  uint64_t FinalCode = 0;

  std::optional<PassJudge> Single;
  const Listing *Emitted = nullptr;
  llvm::ArrayRef<uint32_t> Promise;

  FormJudge Verifier;
  std::optional<AllocationJudge> Allocation;
  /// What the final code is proved against, until a chain takes it over.
  std::optional<Specification> Before;
  std::optional<ChainJudge> Chain;
  std::optional<Breach> Feasibility;
  std::optional<Quality> Allocated;
  Judgement FloatStack = Judgement::correct();
};

} // namespace rafuzz

#endif
