#include "harness/triage/Triage.h"

#include "harness/cases/Tuner.h"
#include "harness/process/Shared.h"
#include "harness/triage/Catalogue.h"
#include "support/Bitcode.h"
#include "support/MemoryFile.h"
#include "support/Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

#include <atomic>

using namespace llvm;

namespace rafuzz {

/// One function may have so many known bugs.
static constexpr size_t MostBugsAtOnce = 3;
/// A broken compiler fails on most cases, and each triage takes many runs.
static constexpr uint8_t NewsToSettle = 6;
/// Other heuristics under which the reference gets the function.
static constexpr unsigned TuningsOfReference = 8;
/// A case of a known bug that the reference passes adds one to the doubt, and
/// one that it fails on takes so much off, until that is this far from zero.
static constexpr int8_t WeightOfProof = 4, DoubtToDecide = 8;

static Shared<std::array<std::atomic<uint8_t>, 1 << 16>> NewsInARow;
static Shared<std::array<std::atomic<int8_t>, 1 << 16>> Doubts;

static std::atomic<uint8_t> &newsOf(const Outcome &Failure) {
  return (*NewsInARow)[xxh3_64bits(Failure.id()) % NewsInARow->size()];
}

bool Triage::isSettled(const Outcome &Failure) {
  return newsOf(Failure) >= NewsToSettle;
}

static const KnownBug *findBug(const CheckOptions &Tested, Suspect &Failed,
                               const Outcome &Failure, const Amendment &SoFar,
                               size_t Depth) {
  struct Attempt {
    const KnownBug *Bug;
    Amendment Change;
    Outcome Rest;
  };
  auto IsRestKnown = [&](const Attempt &Made) {
    return Depth < MostBugsAtOnce &&
           findBug(Tested, Failed, Made.Rest, Made.Change, Depth + 1);
  };
  std::vector<Attempt> Fruitless;
  for (const KnownBug *Bug :
       bugsThatShowAs(Failure, majorVersionIn(Tested.Tested->version()))) {
    if (!Bug->Remove && Bug->Cure.empty())
      return Bug;
    if (is_contained(SoFar.Removed, Bug->Remove))
      continue;
    Amendment Change = SoFar;
    if (Bug->Remove)
      Change.Removed.push_back(Bug->Remove);
    if (auto [Name, Value] = Bug->Cure.split('='); !Name.empty())
      Change.Flags.set(Name, Value);
    std::optional<Outcome> Rest = Failed.retry(Tested, Change);
    // The search that found the fault must have run again, and found none.
    if (!Rest ||
        (Rest->Result == Verdict::Unknown && Rest->Cause != NotRefuted))
      continue;
    Attempt Made{Bug, std::move(Change), std::move(*Rest)};
    if (Made.Rest.id() == Failure.id())
      Fruitless.push_back(std::move(Made));
    else if (!isFinding(Made.Rest.Result) || IsRestKnown(Made))
      return Bug;
  }
  // Two bugs may share a signature. A wrong value has so many candidates that
  // some pair of them would cure any fault by chance.
  auto Found = Failure.Cause == WrongValue || Fruitless.size() < 2
                   ? Fruitless.end()
                   : find_if(Fruitless, IsRestKnown);
  return Found == Fruitless.end() ? nullptr : Found->Bug;
}

Excuse Triage::recognize(Suspect &Failed, const Outcome &Failure) const {
  const KnownBug *Bug = findBug(Tested, Failed, Failure, {}, 1);
  // If it passes as it is, say without its neighbours in the module, the
  // experiment has shown nothing.
  if (Bug && Failure.Result == Verdict::Wrong) {
    CheckOptions Brief = Tested;
    Brief.Looks.LooksClosely = false;
    if (std::optional<Outcome> Control = Failed.retry(Brief, {});
        Control && Control->isCorrect())
      return {};
  }
  return Bug ? Bug->excuse() : Excuse();
}

static bool hasDied(const Outcome &O) {
  return O.Result == Verdict::Crash || O.Result == Verdict::Hang;
}

static bool areOfAllocator(const Outcome &A, const Outcome &B) {
  auto IsOfAllocator = [](StringRef Pass) {
    return isAllocator(Pass) ||
           is_contained({Role::Spiller, Role::Rewriter}, roleOf(Pass));
  };
  return IsOfAllocator(A.Pass) && IsOfAllocator(B.Pass);
}

bool everExitsWith(int Wanted, unsigned Runs, const Candidate &C,
                   const CheckOptions &Check) {
  std::vector<std::string> Words = {
      sys::fs::getMainExecutable("", nullptr),
      "check",
      "-",
      "-j1",
      "--timeout=" + utostr(Check.Bounds.CPUSeconds),
      "--memory=" + utostr(Check.Bounds.Megabytes)};
  if (std::string Llc = Check.Tested->program(); !Llc.empty())
    Words.push_back("--llc=" + Llc);
  for (const std::string &Name : Check.Looks.Functions)
    Words.push_back("--function=" + Name);
  Words.emplace_back("--");
  append_range(
      Words, LlcFlags(C.Flags).set("x", C.Input.IsMIR ? "mir" : "ir").words());
  return any_of(seq(Runs), [&](unsigned) {
    MemoryFile Input(C.Input.Text), Output;
    std::optional<Process> Child =
        expectedToOptional(Process::launch({.Input = Input.descriptor(),
                                            .Output = Output.descriptor(),
                                            .Log = Output.descriptor()},
                                           Words));
    return Child && Child->wait().Code == Wanted;
  });
}

bool isFlaky(Suspect &Failed, const Outcome &Failure, CheckOptions Check) {
  std::optional<Candidate> Text = Failed.text();
  Check.Looks.Functions = {Failure.Function};
  // What only just misses the limit may make it another time.
  bool IsHang = Failure.Result == Verdict::Hang;
  Check.Bounds.CPUSeconds *= IsHang ? 2 : 1;
  return Text && everExitsWith(0, hasDied(Failure) && !IsHang ? RunsOfCrash : 1,
                               *Text, Check);
}

namespace {

/// Gives a failing function to the reference.
struct Referee {
  const Triage &By;
  Suspect &Failed;
  const Outcome &Failure;
  /// Without a close look, only the verdicts are compared.
  bool LooksClosely = true;

  bool seesAlike() const {
    return By.Tested.Tested->traits().ShowsAssignment ==
           By.Reference->traits().ShowsAssignment;
  }

  bool failsWith(const LlcFlags &Drawn = {}) const {
    CheckOptions Old = By.Tested;
    Old.Tested = By.Reference;
    Old.Looks.LooksClosely &= LooksClosely;
    Amendment Change = By.ForReference;
    // To draw an option that is compared would make the two alike, and to draw
    // one that the user has set would try a compiler that they do not use.
    for (const LlcFlags::Flag &Each : Drawn.all())
      if (!Change.Flags.has(Each.Name) && !Change.Dropped.has(Each.Name) &&
          !Failed.flags().has(Each.Name))
        Change.Flags.add(Each);
    std::optional<Outcome> Seen = Failed.retry(Old, Change);
    if (!Seen)
      return false;
    // In one and the same run, where damaged memory shows is chance.
    if (hasDied(Failure))
      return hasDied(*Seen) && !Seen->Pass.empty() &&
             (Drawn.empty() || Failure.Pass == Seen->Pass ||
              areOfAllocator(Failure, *Seen));
    if (Seen->Result != Failure.Result)
      return false;
    // A compiler that does not show the assignment blames the allocator for
    // what its helpers do, and sees only the harm of an interference.
    return !LooksClosely ||
           (Failure.Pass == Seen->Pass && Failure.Cause == Seen->Cause) ||
           (!seesAlike() && areOfAllocator(Failure, *Seen));
  }

  /// A change of heuristics may only have led the function into an old bug.
  bool failsWithOtherHeuristics() const {
    Tuner Heuristics(
        [&](StringRef Name) { return By.Reference->hasOption(Name); },
        /*GoesBeyondTarget=*/false);
    return any_of(seq(TuningsOfReference), [&](unsigned Number) {
      return failsWith(Heuristics.draw(0, Number, Failure.Target)
                           .remove("verify-coalescing"));
    });
  }

  /// A new fault may have the trigger of the known \p Bug. Then the reference
  /// passes nearly all that is taken for that bug, where it fails on a good
  /// part of the cases of a bug that has only moved.
  bool lacks(const Excuse &Bug) const {
    if (!seesAlike() && (Failure.IsLatent || hasDied(Failure)))
      return false;
    std::atomic<int8_t> &Doubt =
        (*Doubts)[xxh3_64bits(Bug.Name) % Doubts->size()];
    if (std::abs(Doubt) < DoubtToDecide)
      Doubt += failsWith() || failsWithOtherHeuristics() ? -WeightOfProof : 1;
    return Doubt >= DoubtToDecide;
  }
};

} // namespace

static Excuse examine(const Triage &By, Suspect &Failed,
                      const Outcome &Failure) {
  Referee Old{By, Failed, Failure};
  if (Excuse Known = By.recognize(Failed, Failure);
      Known &&
      !(By.Reference &&
        Referee{By, Failed, Failure, /*LooksClosely=*/false}.lacks(Known)))
    return Known;
  if (By.Reference && Old.failsWith())
    return {Excuse::Reference};
  if (isFlaky(Failed, Failure, By.Tested))
    return {Excuse::Flaky};
  if (!By.Reference)
    return {};
  for (unsigned Run = 1; Run < RunsOfCrash && Failure.Result == Verdict::Crash;
       ++Run)
    if (Old.failsWith())
      return {Excuse::Reference};
  return {Old.failsWithOtherHeuristics() ? Excuse::Reference : Excuse::None};
}

Excuse Triage::excuse(Suspect &Failed, const Outcome &Failure) const {
  if (isSettled(Failure))
    return {};
  Excuse Why = examine(*this, Failed, Failure);
  // Wrong code that keeps coming is no accident, though it needs its neighbours
  // in the module to show.
  if (!Why || (Why.Is == Excuse::Flaky && Failure.Result == Verdict::Wrong))
    ++newsOf(Failure);
  else
    newsOf(Failure) = 0;
  return Why;
}

} // namespace rafuzz
