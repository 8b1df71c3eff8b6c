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

static Shared<std::array<std::atomic<uint8_t>, 1 << 16>> NewsInARow;

static std::atomic<uint8_t> &newsOf(const Outcome &Failure) {
  return (*NewsInARow)[xxh3_64bits(Failure.id()) % NewsInARow->size()];
}

bool Triage::isSettled(const Outcome &Failure) {
  return newsOf(Failure) >= NewsToSettle;
}

static const KnownBug *findBug(const CheckOptions &Tested, Suspect &Failed,
                               const Outcome &Failure, const Amendment &SoFar,
                               size_t Depth) {
  for (const KnownBug *Bug :
       bugsThatShowAs(Failure, majorVersionIn(Tested.Tested->version()))) {
    if (!Bug->Remove && Bug->Cure.empty())
      return Bug;
    Amendment Change = SoFar;
    if (Bug->Remove)
      Change.Removed.push_back(Bug->Remove);
    if (auto [Name, Value] = Bug->Cure.split('='); !Name.empty())
      Change.Flags.set(Name, Value);
    std::optional<Outcome> Rest = Failed.retry(Tested, Change);
    if (getenv("DBG")) {
      errs() << "DBG " << Depth << " " << Bug->Name << " -> "
             << (Rest ? Rest->title() : "absent") << "\n";
      if (Rest && *getenv("DBG") == '2')
        printDiagnostic(errs(), *Rest);
    }
    if (getenv("DBG")) {
      errs() << "DBG " << Depth << " " << Bug->Name << " -> "
             << (Rest ? Rest->title() : "absent") << "\n";
      if (Rest && *getenv("DBG") == '2')
        printDiagnostic(errs(), *Rest);
    }
    // The search that found the fault must have run again, and found none.
    if (!Rest || Rest->id() == Failure.id() ||
        (Rest->Result == Verdict::Unknown && Rest->Cause != NotRefuted))
      continue;
    if (!isFinding(Rest->Result) ||
        (Depth < MostBugsAtOnce &&
         findBug(Tested, Failed, *Rest, Change, Depth + 1)))
      return Bug;
  }
  return nullptr;
}

Excuse Triage::recognize(Suspect &Failed, const Outcome &Failure) const {
  const KnownBug *Bug = findBug(Tested, Failed, Failure, {}, 1);
  return Bug ? Bug->excuse() : Excuse();
}

static bool hasDied(const Outcome &O) {
  return O.Result == Verdict::Crash || O.Result == Verdict::Hang;
}

/// A compiler that does not show the assignment blames the allocator for what
/// its helpers do, and sees only the harm of an interference.
static bool isAlike(const Outcome &A, const Outcome &B, bool SeeAlike) {
  // Where damaged memory shows is chance.
  if (hasDied(A))
    return hasDied(B) && !B.Pass.empty();
  auto IsOfAllocator = [](StringRef Pass) {
    return isAllocator(Pass) ||
           is_contained({Role::Spiller, Role::Rewriter}, roleOf(Pass));
  };
  return A.Result == B.Result &&
         ((A.Pass == B.Pass && A.Cause == B.Cause) ||
          (!SeeAlike && IsOfAllocator(A.Pass) && IsOfAllocator(B.Pass)));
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

static Excuse examine(const Triage &By, Suspect &Failed,
                      const Outcome &Failure) {
  if (Excuse Known = By.recognize(Failed, Failure))
    return Known;
  CheckOptions Old = By.Tested;
  Old.Tested = By.Reference;
  auto FailsOnReference = [&](const LlcFlags &Drawn) {
    Amendment Change = By.ForReference;
    // To draw the very option that is compared would make the two alike.
    for (const LlcFlags::Flag &Each : Drawn.all())
      if (!Change.Flags.has(Each.Name) && !Change.Dropped.has(Each.Name))
        Change.Flags.add(Each);
    std::optional<Outcome> Seen = Failed.retry(Old, Change);
    return Seen && isAlike(Failure, *Seen,
                           By.Tested.Tested->traits().ShowsAssignment ==
                               By.Reference->traits().ShowsAssignment);
  };
  if (By.Reference && FailsOnReference({}))
    return {Excuse::Reference};
  if (isFlaky(Failed, Failure, By.Tested))
    return {Excuse::Flaky};
  if (!By.Reference)
    return {};
  for (unsigned Run = 1; Run < RunsOfCrash && Failure.Result == Verdict::Crash;
       ++Run)
    if (FailsOnReference({}))
      return {Excuse::Reference};
  // A change of heuristics may only have led this function into an old bug.
  Tuner Heuristics(
      [&](StringRef Name) { return By.Reference->hasOption(Name); },
      /*GoesBeyondTarget=*/false);
  for (unsigned Number : seq(TuningsOfReference))
    if (FailsOnReference(Heuristics.draw(0, Number, Failure.Target)
                             .remove("verify-coalescing")))
      return {Excuse::Reference};
  return {};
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
