#include "harness/triage/Triage.h"

#include "harness/judge/Trust.h"
#include "harness/process/Shared.h"
#include "harness/triage/Catalogue.h"
#include "harness/triage/Referee.h"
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

/// The crashes that a released LLVM has by chance are many times rarer than one
/// in so many functions.
static constexpr int64_t FunctionsOfStreak = 200;

namespace {
struct Streak {
  std::atomic<uint8_t> News;
  std::atomic<uint64_t> LastFlaky;
};
} // namespace

static Shared<std::array<Streak, 1 << 14>> Streaks;

static Streak &streakOf(const Outcome &Failure) {
  return (*Streaks)[xxh3_64bits(Failure.id()) % Streaks->size()];
}

bool Triage::isSettled(const Outcome &Failure) {
  return streakOf(Failure).News >= NewsToSettle;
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
  unsigned Version = majorVersionIn(Tested.Tested->version());
  for (const KnownBug *Bug : bugsThatShowAs(Failure, Version)) {
    if (!Bug->Remove && Bug->Cure.empty())
      return Bug;
    if (is_contained(SoFar.Removed, Bug->Remove))
      continue;
    Amendment Change = SoFar;
    if (Bug->Remove)
      Change.Removed.push_back(Bug->Remove);
    if (auto [Name, Value] = StringRef(Bug->Cure).split('='); !Name.empty())
      Change.Flags.set(Name, Value);
    std::optional<Outcome> Rest = Failed.retry(Tested, Change);
    // The search that found the fault must have run again, and found none.
    if (!Rest ||
        (Rest->Result == Verdict::Unknown && Rest->Cause != NotRefuted) ||
        (Rest->isCorrect() && !clears(*Rest, Failure)))
      continue;
    Attempt Made{Bug, std::move(Change), std::move(*Rest)};
    if (Made.Rest.id() == Failure.id())
      Fruitless.push_back(std::move(Made));
    else if (!isFinding(Made.Rest.Result) || IsRestKnown(Made))
      return Bug;
  }
  // Two bugs may share a signature, and the sign of one may show only once the
  // other is gone. A wrong value has so many candidates that some pair of them
  // would cure any fault by chance, so there the first must have lost its sign.
  auto Found = find_if(Fruitless, [&](const Attempt &Made) {
    return (Failure.Cause != WrongValue ||
            !is_contained(bugsThatShowAs(Made.Rest, Version), Made.Bug)) &&
           IsRestKnown(Made);
  });
  return Found == Fruitless.end() ? nullptr : Found->Bug;
}

Excuse Triage::recognize(Suspect &Failed, const Outcome &Failure) const {
  if (Tested.Tested->traits().IsNeutral)
    return {};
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
  // Its process is its own, so what comes only after other functions is a fault
  // too.
  if (Check.Tested->traits().IsNeutral)
    return false;
  std::optional<Candidate> Text = Failed.text();
  // The text has other functions only if the failure may need them.
  Check.Looks.Functions.clear();
  // What only just misses the limit may make it another time.
  bool IsHang = Failure.Result == Verdict::Hang;
  Check.Bounds.CPUSeconds *= IsHang ? 2 : 1;
  return Text &&
         everExitsWith(0, Failure.Result == Verdict::Crash ? RunsOfCrash : 1,
                       *Text, Check);
}

static Excuse examine(const Triage &By, Suspect &Failed,
                      const Outcome &Failure) {
  Referee Old(By, Failed, Failure);
  if (Excuse Known = By.recognize(Failed, Failure);
      Known && !(By.Reference && Old.lacks(Known)))
    return Known;
  if (By.Reference && Old.failsAlike())
    return {Excuse::Reference};
  if (isFlaky(Failed, Failure, By.Tested))
    return {Excuse::Flaky};
  if (!By.Reference)
    return {};
  for (unsigned Run = 1; Run < RunsOfCrash && Failure.Result == Verdict::Crash;
       ++Run)
    if (Old.failsAlike())
      return {Excuse::Reference};
  return {Old.failsAlikeWithOtherHeuristics() ? Excuse::Reference
                                              : Excuse::None};
}

/// A failure that keeps coming is no accident, though it needs other functions
/// to show, as when a pass forgets to clear its state.
static bool keepsComing(const Suspect &Failed, const Outcome &Flaky) {
  if (Flaky.Result == Verdict::Wrong)
    return true;
  std::optional<uint64_t> Index = Failed.index();
  // Whether something only just misses the limit of time depends on the load.
  return Index && Flaky.Result != Verdict::Hang &&
         std::abs(int64_t(streakOf(Flaky).LastFlaky.exchange(*Index) -
                          *Index)) < FunctionsOfStreak;
}

Excuse Triage::excuse(Suspect &Failed, const Outcome &Failure) const {
  if (isSettled(Failure))
    return {};
  Excuse Why = examine(*this, Failed, Failure);
  if (!Why || (Why.Is == Excuse::Flaky && keepsComing(Failed, Failure)))
    ++streakOf(Failure).News;
  else
    streakOf(Failure).News = 0;
  return Why;
}

} // namespace rafuzz
