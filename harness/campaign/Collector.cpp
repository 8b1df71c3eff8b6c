#include "harness/campaign/Collector.h"

#include "harness/cases/CaseMaker.h"
#include "harness/judge/Checker.h"
#include "harness/pipeline/Advisors.h"
#include "harness/pipeline/FileFlags.h"
#include "reports/Records.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace rafuzz {

/// Reading a function back from text can change the order of its use lists, and
/// with it what LLVM does.
static constexpr unsigned MaxRetries = 8;

FindingStore Collector::storeFor(const Outcome &O) const {
  return FindingStore(Options.Folder +
                      (isFinding(O.Result) ? "/findings" : "/undecided"));
}

/// The best reproducer works, does harm, and needs nothing but a stock llc's
/// defaults.
static constexpr unsigned BestMerit = 3;
static unsigned merit(const Finding &F) {
  if (!F.Reproduces)
    return 0;
  if (F.Needs.Advisors || F.Needs.UnofferedOption || F.What.IsLatent)
    return 1;
  return F.Needs.Options.empty() ? BestMerit : 2;
}

bool Collector::reproduce(Finding &F, const LlcFlags &Flags,
                          const Case &C) const {
  CheckOptions Check = Options.checkFor(C);
  Check.Looks.AlwaysSolve = C.Solves;
  Check.IsGenerated = true;
  auto Again = [&]() -> Outcome {
    CheckResult Result = checkContained(
        {"repro.mir", F.Reproducer, /*IsMIR=*/true, /*IsPrinted=*/true}, Flags,
        Check);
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
  bool IsBadOutput =
      F.What.Result == Verdict::Wrong || F.What.Result == Verdict::Malformed;
  if (!IsSlow || !IsBadOutput || !ShowsAtAGlance()) {
    Check.Looks.Explain = F.What.Result == Verdict::Unknown && !IsSlow;
    Outcome O = Again();
    if (O.id() != F.What.id())
      return false;
    // These remarks number registers as the file does.
    F.What.Remarks = std::move(O.Remarks);
  }
  return F.Reproduces = true;
}

Finding Collector::describe(Case C, const Outcome &O) const {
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
    bool Reproduces = reproduce(F, Fewer, C);
    if (Reproduces)
      Command = std::move(Fewer);
    return Reproduces;
  };
  LlcFlags Needed = C.Tuning;
  if (ReproducesWith({}))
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
  // If the compiler cannot even be asked, the text is kept as it is.
  consumeError(reproducerContained({"repro.mir", F.Reproducer, /*IsMIR=*/true},
                                   Command, O, Options.Check)
                   .moveInto(F.Reproducer));
  return F;
}

void Collector::remember(const History &Past) {
  for (const History::Entry &Each : Past.Findings)
    if (Each.Now == Status::Fixed)
      Fixed.insert(Each.What.id());
}

void Collector::goOnFrom(ArrayRef<CampaignSummary::Signature> Earlier) {
  for (CampaignSummary::Signature S : Earlier) {
    if (!S.IsSuppressed)
      S.Path = storeFor(S.First).pathOf(S.First.id());
    Entry Seen{Signatures.size(), BestMerit, MaxRetries};
    std::optional<Finding> F = expectedToOptional(FindingStore::read(S.Path));
    if (!F && !S.IsSuppressed) // Its next case will store it again.
      continue;
    if (F && S.IsNew) {
      Seen.Merit = merit(*F);
      S.Needs = F->Needs;
      if (Options.Reduces && !F->Origin.get("reduction"))
        Reductions.add(*F);
    }
    Known.try_emplace(S.First.id(), Seen);
    Signatures.push_back(std::move(S));
  }
}

Error Collector::addFirst(const Case &C, const Outcome &O, double Seconds,
                          Entry &Seen) {
  std::string ID = O.id();
  FindingStore Store = storeFor(O);
  CampaignSummary::Signature New{O, 1, Store.pathOf(ID), true, {}, Seconds};
  if (isFinding(O.Result) && Options.Suppressed.covers(O)) {
    New.IsSuppressed = true;
    New.IsNew = false;
    New.Path.clear();
  } else if (Store.contains(ID)) {
    Expected<Finding> Stored = FindingStore::read(New.Path);
    New.IsNew = Stored ? Fixed.contains(ID) : !isTooNew(Stored.takeError());
    if (New.IsNew)
      if (Error E = Store.setAside(ID))
        return E;
  }
  Signatures.push_back(New);
  if (New.IsNew) {
    Finding F = describe(C, O);
    if (Error E = Store.add(F))
      return createStringError("cannot store '" + O.title() +
                               "': " + toString(std::move(E)));
    if (Options.Reduces)
      Reductions.add(F);
    Seen.Merit = merit(F);
    Signatures.back().First = std::move(F.What);
    Signatures.back().Needs = std::move(F.Needs);
  }
  Listener.onSignature(Signatures.back());
  return Error::success();
}

Error Collector::add(const Case &C, Outcome O, double Seconds) {
  if (O.Result == Verdict::Infeasible)
    return Error::success();
  O.Function = C.name();
  auto [Found, IsFirst] = Known.try_emplace(
      O.id(), Entry{Signatures.size(), BestMerit, MaxRetries});
  Entry &Seen = Found->second;
  if (IsFirst)
    return addFirst(C, O, Seconds, Seen);

  ++Signatures[Seen.Index].Count;
  bool CouldBeBetter =
      Seen.Merit < BestMerit && (Seen.Merit < 2 || C.Tuning.empty());
  if (!CouldBeBetter || !Seen.Retries)
    return Error::success();
  --Seen.Retries;
  Finding F = describe(C, O);
  if (merit(F) <= Seen.Merit)
    return Error::success();
  Seen.Merit = merit(F);
  Signatures[Seen.Index].Needs = F.Needs;
  if (Options.Reduces)
    Reductions.add(F);
  return storeFor(O).replace(F);
}

} // namespace rafuzz
