#include "harness/lift/SearchForIR.h"
#include "harness/campaign/CaseFinding.h"
#include "harness/campaign/CaseSuspect.h"
#include "harness/campaign/Worker.h"
#include "harness/cases/IRCase.h"
#include "harness/pipeline/Advisors.h"
#include "harness/pipeline/Program.h"
#include "harness/process/Interruption.h"
#include "harness/reduce/Reducer.h"
#include "harness/triage/FileSuspect.h"

using namespace llvm;
using namespace std::chrono_literals;

namespace rafuzz {
namespace {

/// Without the choice of a subtarget, which the cases draw.
LlcFlags optionsOf(const Finding &F, const LlcFlags &Given) {
  LlcFlags Flags = LlcFlags::among(F.Needs.Options);
  return Flags.remove(AdviceFlag).append(Given);
}

/// Every second run of cases has the processor and the features of \p Stored,
/// and the others draw theirs, since IR may need what MIR does not.
Error searchInChild(const Finding &F, const LlcFlags &Stored,
                    CampaignOptions Options, unsigned Job) {
  CaseSpace Drawn = Options.Space, Same = Drawn;
  for (const LlcFlags::Flag &Each : Stored.all())
    if (Each.Name == "mcpu" || Each.Name == "mattr")
      Same.Flags.add(Each);
  CaseRunner Runner(Options.Check);
  for (uint64_t Run = Job;; Run += Options.Jobs) {
    Options.Space = Run / Options.Jobs % 2 ? Same : Drawn;
    std::vector<Case> Cases;
    for (uint64_t Offset : seq(FunctionsOfASelection))
      Cases.push_back(Options.Space[Run * FunctionsOfASelection + Offset]);
    Expected<std::vector<CaseResult>> Results = Runner.run(Cases);
    if (!Results)
      return Results.takeError();
    for (auto [C, Result] : zip(Cases, *Results)) {
      if (!isFinding(Result.What.Result) ||
          (Result.What.Result == Verdict::Wrong &&
           Result.What.id() != F.What.id()))
        continue;
      examine(Options.triage(), Runner, C, Result);
      if (Result.What.id() != F.What.id() ||
          !Result.What.Excused.isSameAs(F.What.Excused))
        continue;
      if (Finding Found =
              describeCase(Options, Result.Varied.of(C), Result.What);
          Found.Reproduces && !Found.IR.empty())
        sendToParent(Reduced{Found.IR, /*IsMIR=*/false, Found.What});
    }
  }
}

/// It stays as it is if it would shrink to another bug with its signature.
std::string reduced(const Reduced &Found, const CampaignOptions &Options) {
  Goal Aim{Found.What, Options.Check};
  Aim.Wants = Goal::IR;
  Reducer Work(Candidate::printed(Found.Text, Options.Space.Flags), Aim);
  for (auto Deadline = std::chrono::steady_clock::now() + 1min;
       Work.isRunning() && !Interruption::Happened &&
       std::chrono::steady_clock::now() < Deadline;)
    Work.wait(100ms);
  if (!Work.bestIR())
    return Found.Text;
  auto Smaller = FileSuspect::ofLoneFunction(
      Candidate::printed(Work.bestIR()->Text, Options.Space.Flags),
      Work.bestIR()->What, Options.Check);
  return Options.triage()
                 .recognize(Smaller, Work.bestIR()->What)
                 .isSameAs(Found.What.Excused)
             ? Work.bestIR()->Text
             : Found.Text;
}

} // namespace

Expected<std::string> searchForIR(const Finding &F, CampaignOptions Options) {
  Candidate Stored = Candidate::printed(F.Reproducer, Options.Space.Flags);
  auto Machine = machineFor(Stored.Input, Stored.Flags);
  if (!Machine)
    return Machine.takeError();
  StringRef Target = Generator::targetOf((*Machine)->getTargetTriple(),
                                         (*Machine)->getTargetCPU());
  if (Target.empty() || !is_contained(allocatorNames(), F.What.Allocator))
    return "";
  Options.Space.Targets = {Target.str()};
  Options.Space.Allocators = {F.What.Allocator};
  Options.Space.Flags = optionsOf(F, Options.Space.Flags);
  Options.Space.From = Origin::IR;

  std::optional<Reduced> Found;
  std::string Problem;
  {
    ProcessPool Pool;
    for (unsigned Job : seq(Options.Jobs))
      if (Error E = Pool.start<Reduced>(
              Options.Check.Bounds,
              [&] { return searchInChild(F, Stored.Flags, Options, Job); },
              [&](Reduced Hit) { Found = std::move(Hit); },
              [&](const Ending &End) { Problem = End.problem(); }))
        return E;
    for (auto Deadline = std::chrono::steady_clock::now() +
                         std::chrono::duration<double>(*Options.Seconds);
         !Found && Pool.size() && !Interruption::Happened &&
         std::chrono::steady_clock::now() < Deadline;)
      Pool.wait(100ms);
  }
  if (Found)
    return reduced(*Found, Options);
  if (!Problem.empty())
    return createStringError("the search for IR failed: " + Problem);
  return "";
}

} // namespace rafuzz
