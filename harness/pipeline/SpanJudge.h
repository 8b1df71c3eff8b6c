// Applies the oracles to one function as it goes through a span.
//
// A first look judges each part once, at its end. If that finds something, the
// function is compiled again for a close look, which judges it after every pass
// and blames the first that breaks it.

#ifndef RAFUZZ_HARNESS_PIPELINE_SPANJUDGE_H
#define RAFUZZ_HARNESS_PIPELINE_SPANJUDGE_H

#include "harness/pipeline/PassJudge.h"
#include "harness/pipeline/Pipeline.h"
#include "oracles/Oracles.h"
#include "reports/Outcome.h"

namespace rafuzz {

enum class Look : uint8_t {
  First,
  Close,
  /// A close look that also asks whether an assignment exists.
  Feasibility,
};

/// The look that \p FirstLook calls for, if it is not the last word.
std::optional<Look> secondLook(const Outcome &FirstLook);

/// The second look, unless it lost what the first one found.
Outcome conclude(Outcome FirstLook, Outcome SecondLook);

struct JudgeOptions {
  Look Depth = Look::First;
  SolverUse Solver = SolverUse::OnFailure;
  /// The function is generated, so an input that the machine verifier rejects
  /// is our bug. Real code is judged regardless.
  bool IsGenerated = false;
  /// Even a first look verifies the input. A later one always does.
  bool VerifiesInput = false;
};

class SpanJudge : public PassObserver {
public:
  SpanJudge(const Span &Plan, JudgeOptions Options)
      : Plan(Plan), Options(Options) {}

  /// Must see the boundaries of the span, in order. Other positions sharpen the
  /// blame. Returns false once the outcome is settled.
  bool observe(Position At, const llvm::MachineFunction &MF,
               const llvm::VirtRegMap *Assignment) override;
  bool observeIR(Position At, const llvm::Function &F,
                 const llvm::Triple &Target) override;
  void onListing(const Listing &Printed) override { Emitted = &Printed; }
  void onError(llvm::StringRef Message) override;
  /// Settles the outcome: the allocator gave up, saying \p Message.
  void ranOutOfRegisters(llvm::StringRef Message);

  /// Lacks only the name of the allocator.
  const Outcome &outcome() const { return Result; }
  /// An error that LLVM reported outside the allocator: llc would not compile
  /// this function.
  llvm::StringRef compileError() const { return CompileError; }
  bool hasSpilled() const { return HasSpilled; }

private:
  /// A failure, and the position just after the pass that brought it about.
  struct Breach {
    Position At;
    Judgement What;
  };

  Detail detail() const;
  void introduce(const PassSubject &Subject, const llvm::Triple &Target);
  void rejectGenerated(const Judgement &Form);
  void beginOwn(Position At, const PassSubject &Subject);
  void endOwn(Position At, const PassSubject &Subject);
  void beginPart(Span::Part Part, const llvm::MachineFunction &MF);
  void recordFeasibility(Position At, const llvm::MachineFunction &MF);
  void recordAssignment(Position At, const llvm::MachineFunction &MF,
                        const llvm::VirtRegMap *Assignment);
  void judgeStep(Position At, const llvm::MachineFunction &MF);
  void endPart(const llvm::MachineFunction &MF);

  void report(Judgement What, std::optional<Position> At);

  const Span &Plan;
  JudgeOptions Options;
  Outcome Result;
  std::string CompileError;
  std::string OutOfRegisters;
  std::optional<Position> Latest;
  bool IsSettled = false;
  bool HasSpilled = false;

  std::optional<PassJudge> Own;
  const Listing *Emitted = nullptr;

  std::optional<Span::Part> Current;
  std::optional<Reference> Before;
  bool ChecksForm = false;
  std::optional<AssignmentRecord> Record;
  std::optional<Breach> Feasibility;
  std::optional<Breach> Values;
  std::optional<Breach> Interference;
  std::optional<Breach> Form;
};

} // namespace rafuzz

#endif
