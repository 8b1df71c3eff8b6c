#include "harness/compare/Ledger.h"

#include "harness/judge/Trust.h"
#include "harness/pipeline/FileFlags.h"
#include "harness/process/Interruption.h"

using namespace llvm;

namespace rafuzz {

/// Nobody waits for what was fixed.
static constexpr double SecondsToReduceFixes = 3;

static CampaignOptions sideOf(CampaignOptions Side, const CheckOptions &Check,
                              const LlcFlags &Flags, StringRef Subfolder) {
  Side.Check = Check;
  Side.Check.Looks.Measures = false;
  Side.Space.Flags.append(Flags);
  Side.Folder += Subfolder;
  return Side;
}

Ledger::Ledger(const CompareOptions &Options)
    : Options(Options),
      OnOld(sideOf(Options.New, Options.Old, Options.OldFlags, "/fixed")),
      OnNew(sideOf(Options.New, Options.New.Check, Options.NewFlags, "")),
      Broken(OnNew, Silence), Mended(OnOld, Silence) {
  Result.OldVersion = OnOld.Check.Tested->version();
  Result.NewVersion = OnNew.Check.Tested->version();
}

bool Ledger::add(unsigned Pairing, Entry Old, Entry New,
                 const std::string &File) {
  bool IsMended = clears(New.What, Old.What);
  bool IsWorst = Result.add(Pairing, Old.What, New.What, IsMended, File);
  if (Comparison::needsExcuse(Old.What, New.What) && !New.What.Excused)
    keep(Broken.add(New.What, New.Describe));
  if (IsMended)
    keep(Mended.add(Old.What, Old.Describe));
  return IsWorst;
}

void Ledger::tick() {
  keep(Broken.reductions().advance(/*Jobs=*/1, std::chrono::milliseconds(0)));
  Result.Seconds = std::chrono::duration<double>(Clock::now() - Start).count();
  if (Clock::now() - Reported < std::chrono::milliseconds(200))
    return;
  Reported = Clock::now();
  Options.OnProgress(Result);
}

bool Ledger::isOver() const {
  return !Problem.empty() || Interruption::Happened ||
         Result.Seconds >= OnNew.Seconds.value_or(INFINITY);
}

void Ledger::keep(Error E) {
  std::string Message = toString(std::move(E));
  if (Problem.empty())
    Problem = std::move(Message);
}

/// Reduction keeps the fault, but may make the other side fail too.
static std::string tellingFile(const CampaignOptions &Failing, StringRef ID,
                               const CheckOptions &Other,
                               const Amendment &ForOther) {
  std::string Path = FindingStore(Failing.Folder + "/findings").pathOf(ID);
  std::optional<Finding> F = expectedToOptional(FindingStore::read(Path));
  if (!F || F->Unreduced.empty())
    return FindingStore::reproducerIn(Path);
  LlcFlags Flags = FileFlags::read(F->Reproducer, Failing.Space.Flags).Accepted;
  ForOther.applyTo(Flags);
  CheckResult Again = checkContained(
      {"repro.mir", F->Reproducer, /*IsMIR=*/true, /*IsPrinted=*/true}, Flags,
      Other);
  bool Passes = !Again.Outcomes.empty() && Again.Outcomes[0].isCorrect();
  return Path + "/" + (Passes ? F->fileName() : F->unreducedFileName()).str();
}

Error Ledger::finish() {
  tick();
  if (!Problem.empty())
    return createStringError(Problem);
  if (Error E = Broken.reductions().finish(OnNew.Jobs))
    return E;
  if (Error E = Mended.reductions().finish(OnNew.Jobs, SecondsToReduceFixes))
    return E;
  for (auto &[ID, S] : Result.Signatures) {
    if (S.Broke)
      S.BrokeFile = tellingFile(OnNew, ID, OnOld.Check, Options.forOld());
    if (S.Fixed)
      S.FixedFile = tellingFile(OnOld, ID, OnNew.Check, Options.forNew());
  }
  return Error::success();
}

} // namespace rafuzz
