#include "harness/campaign/Collector.h"

#include "reports/Records.h"

#include "llvm/Support/FileSystem.h"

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

/// The stored case of a signature is one with the least of an excuse.
static int gravity(const Excuse &Why) { return -int(Why.Is); }

void Collector::remember(const History &Past) {
  for (const History::Entry &Each : Past.Findings)
    if (Each.Now == Status::Fixed)
      Fixed.insert(Each.What.id());
    else if (Each.IsReproducerExcused)
      Excused.insert(Each.What.id());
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

/// Whether \p O needs a place in the store, which may have its signature from
/// an earlier run.
bool Collector::deservesPlace(const Outcome &O, const std::string &Path) const {
  if (!sys::fs::exists(Path))
    return true;
  Expected<Finding> Stored = FindingStore::read(Path);
  if (!Stored)
    return !isTooNew(Stored.takeError());
  return Fixed.contains(O.id()) || (!O.Excused && Excused.contains(O.id())) ||
         gravity(O.Excused) > gravity(Stored->What.Excused);
}

Error Collector::take(const Outcome &O, Describer Describe, Entry &Seen) {
  CampaignSummary::Signature &S = Signatures[Seen.Index];
  FindingStore Store = storeFor(O);
  S.First = O;
  S.IsSuppressed = false;
  S.Path = Store.pathOf(O.id());
  if (!S.IsNew && deservesPlace(O, S.Path)) {
    S.IsNew = true;
    if (Store.contains(O.id()))
      if (Error E = Store.setAside(O.id()))
        return E;
  }
  if (S.IsNew)
    if (Error E = store(Describe(), Seen))
      return E;
  Listener.onSignature(S);
  return Error::success();
}

Error Collector::store(Finding F, Entry &Seen) {
  if (Error E = storeFor(F.What).replace(F))
    return createStringError("cannot store '" + F.What.title() +
                             "': " + toString(std::move(E)));
  if (Options.Reduces)
    Reductions.add(F);
  Seen.Merit = merit(F);
  Seen.LacksIR = F.IR.empty() && isFinding(F.What.Result);
  Signatures[Seen.Index].First = std::move(F.What);
  Signatures[Seen.Index].Needs = std::move(F.Needs);
  return Error::success();
}

Error Collector::add(const Outcome &O, Describer Describe, bool IsPlain,
                     double Seconds, bool IsFromIR) {
  if (O.Result == Verdict::Infeasible)
    return Error::success();
  auto [Found, IsFirst] = Known.try_emplace(
      O.id(), Entry{Signatures.size(), BestMerit, MaxRetries});
  Entry &Seen = Found->second;
  if (IsFirst)
    Signatures.push_back(
        {.First = O, .Path = "", .Seconds = Seconds, .IsSuppressed = true});
  CampaignSummary::Signature &S = Signatures[Seen.Index];
  ++S.Count;
  S.Excused.add(O.Excused);
  if (isFinding(O.Result) && Options.Suppressed.covers(O))
    return Error::success();
  if (S.IsSuppressed || gravity(O.Excused) > gravity(S.First.Excused))
    return take(O, Describe, Seen);

  // A maintainer asks first whether it can come from IR.
  if (IsFromIR && Seen.LacksIR && Seen.Retries &&
      O.Excused.isSameAs(S.First.Excused)) {
    --Seen.Retries;
    Finding F = Describe();
    if (F.IR.empty() || merit(F) < Seen.Merit)
      return Error::success();
    if (Error E = storeFor(O).setAside(O.id()))
      return E;
    return store(std::move(F), Seen);
  }

  bool CouldBeBetter = Seen.Merit < BestMerit && (Seen.Merit < 2 || IsPlain);
  if (O.Excused || !CouldBeBetter || !Seen.Retries)
    return Error::success();
  --Seen.Retries;
  Finding F = Describe();
  return merit(F) > Seen.Merit ? store(std::move(F), Seen) : Error::success();
}

} // namespace rafuzz
