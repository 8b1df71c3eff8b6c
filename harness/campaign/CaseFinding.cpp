#include "harness/campaign/CaseFinding.h"

#include "harness/cases/CaseMaker.h"
#include "harness/pipeline/Advisors.h"
#include "harness/pipeline/FileFlags.h"
#include "harness/triage/FileSuspect.h"
#include "reports/Records.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace rafuzz {

/// Whether the text of \p F gives its signature with \p Flags.
static bool reproduce(const CampaignOptions &Options, Finding &F,
                      const LlcFlags &Flags, const Case &C) {
  CheckOptions Check = Options.checkFor(C);
  Check.Looks.AlwaysSolve = C.Solves;
  Check.IsGenerated = !C.IsFromIR;
  auto Again = [&]() -> Outcome {
    CheckResult Result = checkContained(
        Candidate::printed(F.Reproducer, {}).Input, Flags, Check);
    return Result.Outcomes.empty() ? Outcome() : Result.Outcomes.front();
  };
  auto ShowsAtAGlance = [&] {
    SaveAndRestore Once(Check.Looks.LooksClosely, false);
    Outcome O = Again();
    return O.Result == F.What.Result && O.Cause == F.What.Cause;
  };
  // A compiler that is slow to start has blamed a pass for this very text, and
  // that took a dozen runs.
  bool IsSlow = Check.Tested->traits().IsSlowToStart;
  if (!IsSlow || !isFaultOfCode(F.What.Result) || !ShowsAtAGlance()) {
    Check.Looks.Explain = F.What.Result == Verdict::Unknown && !IsSlow;
    Outcome O = Again();
    if (O.id() != F.What.id())
      return false;
    // These remarks number registers as the file does.
    F.What.Remarks = std::move(O.Remarks);
  }
  return F.Reproduces = true;
}

/// The reproducer of \p F is IR, which fails with \p Flags.
static Finding withMIR(Finding F, const LlcFlags &Flags,
                       const CheckOptions &Check) {
  Finding Stored =
      FileSuspect::ofLoneFunction(
          {Candidate::printed(F.Reproducer, {}).Input, Flags}, F.What, Check)
          .describe(F.What.Excused);
  F.Reproducer = std::move(Stored.Reproducer);
  F.IR = std::move(Stored.IR);
  F.Origin["from_ir"] = true;
  return F;
}

Finding describeCase(const CampaignOptions &Options, Case C, const Outcome &O) {
  Finding F{O, "", false, Options.Check.Tested->origin()};
  F.Origin["seed"] = Options.Space.Seed;
  F.Origin["index"] = C.Index;
  F.Origin["size"] = C.Shape.Size;
  F.Origin["stored_at"] = currentTime();
  if (Error E =
          printContained(C, Options.Check.Bounds).moveInto(F.Reproducer)) {
    F.Reproducer = "# The generator failed: " + toString(std::move(E)) + "\n";
    return F;
  }

  LlcFlags Flags = FileFlags::read(F.Reproducer, C.Flags).Accepted;
  LlcFlags Command = Flags;
  for (const LlcFlags::Flag &Given : C.Flags.all())
    C.Tuning.remove(Given.Name);
  auto ReproducesWith = [&](const LlcFlags &Kept) {
    LlcFlags Fewer = Flags;
    for (const LlcFlags::Flag &Each : C.Tuning.all())
      if (!Kept.has(Each.Name))
        Fewer.remove(Each.Name);
    bool Reproduces = reproduce(Options, F, Fewer, C);
    if (Reproduces)
      Command = std::move(Fewer);
    return Reproduces;
  };
  LlcFlags Needed = C.Tuning;
  // A known hang is not worth the wait, and what is flaky may fail by chance.
  if (O.Excused.Is == Excuse::Flaky || (O.Excused && O.Result == Verdict::Hang))
    F.Reproduces = O.Excused.Is != Excuse::Flaky;
  else if (ReproducesWith({}))
    Needed = {};
  // Where each try takes seconds, this is left to the reducer.
  else if (!Needed.empty() && ReproducesWith(Needed) &&
           O.Result != Verdict::Hang &&
           !Options.Check.Tested->traits().IsSlowToStart)
    for (const LlcFlags::Flag &Each : C.Tuning.all())
      if (LlcFlags Rest = LlcFlags(Needed).remove(Each.Name);
          !Rest.empty() && ReproducesWith(Rest))
        Needed = std::move(Rest);
  F.Needs = {Needed.words(), Tuner::goesBeyondTarget(Needed),
             Needed.has(AdviceFlag)};
  if (C.Setting && !F.Reproduces && isFinding(O.Result))
    F.What.Remarks.push_back({"", "", "",
                              "a new process does not fail so, and this one "
                              "had answered other functions before"});
  if (C.IsFromIR)
    return withMIR(std::move(F), Command, Options.checkFor(C));
  // If the compiler cannot even be asked, the text is kept as it is.
  consumeError(reproducerContained({"repro.mir", F.Reproducer, /*IsMIR=*/true},
                                   Command, O, Options.Check)
                   .moveInto(F.Reproducer));
  return F;
}

} // namespace rafuzz
