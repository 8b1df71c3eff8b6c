#include "harness/campaign/Collector.h"

#include "harness/campaign/CaseMaker.h"

#include "harness/check/Checker.h"
#include "harness/pipeline/Advisors.h"

using namespace llvm;

namespace rafuzz {

/// Reading a function back from text can change the order of its use lists, and
/// with it what LLVM does.
static constexpr unsigned MaxRetries = 8;

FindingStore Collector::storeFor(const Outcome &O) const {
  return FindingStore(Options.Folder +
                      (isFinding(O.Result) ? "/findings" : "/undecided"));
}

/// The best reproducer works, and needs nothing but a stock llc's defaults.
static constexpr unsigned BestMerit = 3;
static unsigned merit(const Finding &F) {
  if (!F.Reproduces)
    return 0;
  if (F.Needs.Advisors || F.Needs.UnofferedOption)
    return 1;
  return F.Needs.Options.empty() ? BestMerit : 2;
}

bool Collector::reproduce(Finding &F, const LlcFlags &Flags,
                          bool Solves) const {
  CheckOptions Check = Options.Check;
  Check.AlwaysSolve = Solves;
  Check.Explain = F.What.Result == Verdict::Unknown;
  CheckResult Again =
      checkContained({"repro.mir", F.Reproducer, /*IsMIR=*/true}, Flags, Check);
  if (Again.Outcomes.empty() || Again.Outcomes[0].id() != F.What.id())
    return false;
  // These remarks number registers as the file does.
  F.What.Remarks = std::move(Again.Outcomes[0].Remarks);
  LlcFlags Command = Flags;
  if (F.What.Result == Verdict::Malformed)
    Command.set("verify-machineinstrs", "");
  F.Reproducer.replace(0, F.Reproducer.find('\n'), "# " + Command.command());
  return F.Reproduces = true;
}

Finding Collector::describe(Case C, const Outcome &O) const {
  Finding F{O, "", false,
            json::Object{{"seed", Options.Space.Seed},
                         {"index", C.Index},
                         {"size", C.Shape.Size}}};
  if (Options.Check.Llc.empty())
    F.Origin["llvm"] = LLVM_VERSION_STRING;
  else
    F.Origin["llc"] = jsonText(Options.Check.Llc);

  auto Print = [&]() -> Expected<std::string> {
    auto Maker = CaseMaker::create(C.Target, C.allFlags());
    if (!Maker)
      return Maker.takeError();
    return (*Maker)->reproducer(C, O.Function);
  };
  if (Error E =
          callContained(Options.Check.Bounds, Print).moveInto(F.Reproducer)) {
    F.Reproducer = "# The generator failed: " + toString(std::move(E)) + "\n";
    return F;
  }

  LlcFlags Flags = LlcFlags::fromFirstLine(F.Reproducer);
  if (C.Flags.has("load"))
    Flags = LlcFlags().set("load", C.Flags.value("load")).append(Flags);
  for (const LlcFlags::Flag &Given : C.Flags.all())
    C.Tuning.remove(Given.Name);
  auto ReproducesWith = [&](const LlcFlags &Kept) {
    LlcFlags Fewer = Flags;
    for (const LlcFlags::Flag &Each : C.Tuning.all())
      if (!Kept.has(Each.Name))
        Fewer.remove(Each.Name);
    return reproduce(F, Fewer, C.Solves);
  };
  LlcFlags Needed = C.Tuning;
  if (ReproducesWith({}))
    Needed = {};
  else if (!Needed.empty() && ReproducesWith(Needed) &&
           O.Result != Verdict::Hang)
    for (const LlcFlags::Flag &Each : C.Tuning.all())
      if (LlcFlags Rest = LlcFlags(Needed).remove(Each.Name);
          !Rest.empty() && ReproducesWith(Rest))
        Needed = std::move(Rest);
  F.Needs = {Needed.words(), Tuner::goesBeyondTarget(Needed),
             Needed.has(AdviceFlag)};
  return F;
}

Error Collector::add(const Case &C, Outcome O) {
  if (O.Result == Verdict::Infeasible)
    return Error::success();
  O.Function = C.name();
  std::string ID = O.id();
  FindingStore Store = storeFor(O);
  auto [Found, IsFirst] =
      Known.try_emplace(ID, Entry{Signatures.size(), BestMerit, MaxRetries});
  Entry &Seen = Found->second;
  if (IsFirst) {
    CampaignSummary::Signature New{O, 1, Store.pathOf(ID), !Store.contains(ID)};
    if (New.IsNew) {
      Finding F = describe(C, O);
      if (Error E = Store.add(F))
        return E;
      if (Options.Reduces)
        Reductions.add(F);
      Seen.Merit = merit(F);
      New.First = std::move(F.What);
      New.Needs = std::move(F.Needs);
    }
    Listener.onSignature(Signatures.emplace_back(std::move(New)));
    return Error::success();
  }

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
  return Store.replace(F);
}

} // namespace rafuzz
