// A candidate is first compiled as it stands in memory. That is many times
// cheaper than from its text, but can differ from it, so after each round of
// sweeps the text is confirmed. If that fails, the round is done again with
// every step confirmed.

#include "harness/reduce/Search.h"

#include "harness/reduce/Reductions.h"
#include "harness/reduce/Restart.h"
#include "harness/reduce/Workbench.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// A function this short is left with its real instructions and registers.
constexpr unsigned ReadableInstructions = 10;

/// Those that usually remove most come first.
constexpr Edit *Shrinkers[] = {
    returnEarly,      removeEdges,        undefineResults, removeInstructions,
    bypassBlocks,     mergeBlocks,        removeOperands,  forwardInputs,
    removeCallFrames, readFixedRegisters, removeJumps,     reuseRegisters};
/// Each of these rarely finds anything while the others still do.
constexpr Edit *Polishers[] = {undefineInputs, removeLanes, shrinkTuples,
                               removeInstructionsAlone, removeAsmOperands};

enum class Test {
  InMemory,
  /// The edit changes what the parser or the pipeline sees.
  FromText,
};

class Search {
public:
  Search(const Goal &Aim, Progress Report) : Aim(Aim), Report(Report) {}

  Error run(Candidate Start) {
    if (Error E = Workbench::open(std::move(Start), Aim).moveInto(Current))
      return E;
    Best = Current;
    Report(Best->candidate(), Aim.Wanted, Best->cost().Instructions);
    removeSurroundings();
    // A close look starts the compiler once for each pass of the span.
    if (!trustsMemory() && Aim.Check.Tested->traits().IsSlowToStart)
      narrowSpan();
    shrink();
    if (startLater())
      shrink();
    tradePressure();
    while (isLong() && sweepAll({fuseInstructions}))
      shrink();
    tidy();
    return Error::success();
  }

private:
  using SharedWorkbench = std::shared_ptr<Workbench>;

  bool isLong() const {
    return Current->cost().Instructions > ReadableInstructions;
  }

  /// Finds out whether our own LLVM shows the fault on a function in memory. An
  /// outside llc may name the same fault otherwise.
  void calibrate() {
    InMemoryId.clear();
    if (Current->candidate().Flags.has("load") || !Current->canCopy())
      return;
    Outcome Ours = Current->compile(Containment::Fork);
    if (Aim.isMetBy(Ours) ||
        (!Aim.Check.Tested->traits().IsLinkedIn &&
         Ours.Result == Aim.Wanted.Result && Ours.Pass == Aim.Wanted.Pass))
      InMemoryId = Ours.id();
  }

  bool adopt(Candidate C) {
    auto Opened = expectedToOptional(Workbench::open(std::move(C), Aim));
    if (Opened)
      Current = std::move(*Opened);
    return Opened.has_value();
  }

  /// Checks the current candidate from its text, and reports it if it is best.
  bool confirm(bool MayGrow = false) {
    std::optional<Outcome> Seen = Aim.confirm(Current->candidate());
    restartClock();
    if (Seen && (MayGrow || Current->cost() < Best->cost())) {
      Best = Current;
      Report(Best->candidate(), *Seen, Best->cost().Instructions);
    }
    return Seen.has_value();
  }

  /// Makes the result of \p Change current, unless it is unfit or is seen to
  /// have lost the fault.
  bool edit(Workbench::Change Change, Test How, bool MustShrink) {
    if (How == Test::InMemory && Current->canCopy()) {
      SharedWorkbench Edited = Current->editCopy(Change, {MustShrink, Tried});
      if (!Edited ||
          (trustsMemory() && Edited->compile(Aim.Contained).id() != InMemoryId))
        return false;
      Current = std::move(Edited);
      return true;
    }
    std::optional<Candidate> Result =
        Current->editInFork(Change, {MustShrink, Tried});
    // LLVM aborts on flags that do not fit together, so a child goes first.
    return Result &&
           (Result->Flags.words() == Current->candidate().Flags.words() ||
            Aim.confirm(*Result)) &&
           adopt(std::move(*Result));
  }

  bool trustsMemory() const {
    return !InMemoryId.empty() && Current->canCopy();
  }

  bool attempt(Workbench::Change Change, Test How, bool MustShrink = true) {
    SharedWorkbench Before = Current;
    bool IsTrusted =
        How == Test::InMemory && trustsMemory() && MustShrink && !IsCareful;
    if (edit(Change, How, MustShrink) &&
        (!MustShrink || Current->cost() < Before->cost()) &&
        (IsTrusted || confirm()))
      return true;
    Current = Before;
    return false;
  }

  /// Has \p Reduce act on its places from \p Begin up to \p End.
  static auto actingOn(function_ref<Edit> Reduce, size_t Begin, size_t End) {
    return [=](Draft &D) { Reduce(D, keeperOutside(Begin, End)); };
  }

  size_t countPlaces(function_ref<Edit> Reduce) const {
    Draft D = Current->draft();
    return rafuzz::countPlaces([&](Keeper Keep) { Reduce(D, Keep); });
  }

  /// As sweepPlaces, with runs that suit what a try costs here.
  void bisect(function_ref<Edit> Reduce, Test How, bool IsFirstTime) {
    size_t Count = countPlaces(Reduce);
    for (size_t Run = IsFirstTime ? Count : divideCeil(Count, 8); Run;) {
      for (size_t End = Count; End;) {
        size_t Begin = End - std::min(Run, End);
        if (attempt(actingOn(Reduce, Begin, End), How))
          Count = countPlaces(Reduce);
        End = std::min(Begin, Count);
      }
      if (Run == 1)
        break;
      Run = std::min(Run, Count);
      Run = Run <= 6 ? 1 : divideCeil(Run, Run <= 24 ? 3 : 2);
    }
  }

  bool sweep(Edit *Reduce, Test How = Test::InMemory) {
    auto [Latest, IsFirstTime] = SweptAt.try_emplace(Reduce);
    if (!IsFirstTime && Latest->second == Current->cost())
      return false;
    SharedWorkbench Before = Current;
    bisect(*Reduce, How, IsFirstTime);
    Latest->second = Current->cost();
    return Current != Before;
  }

  bool sweepAll(ArrayRef<Edit *> Reductions) {
    SharedWorkbench Before = Current;
    auto Swept = SweptAt;
    for (Edit *Reduce : Reductions)
      sweep(Reduce);
    if (Current == Before || !trustsMemory() || IsCareful || confirm())
      return Current != Before;
    Current = Before;
    SweptAt = Swept;
    Tried.clear();
    SaveAndRestore Careful(IsCareful, true);
    return sweepAll(Reductions);
  }

  void shrink() {
    while (sweepAll(Shrinkers) || sweepAll(Polishers))
      ;
  }

  void removeSurroundings() {
    for (Edit *Reduce :
         {removeAnnotations, stripModule, removeModule, removeOptions}) {
      SweptAt.erase(Reduce);
      sweep(Reduce, Test::FromText);
    }
    calibrate();
  }

  void narrowSpan() {
    for (auto *Narrow : {moveStart, moveStop})
      if (std::optional<Candidate> Narrowed = Narrow(Current->candidate(), Aim))
        adopt(std::move(*Narrowed));
    removeSurroundings();
  }

  /// Returns whether the start has moved.
  bool startLater() {
    SharedWorkbench Before = Current;
    std::optional<Candidate> Moved = moveStart(Current->candidate(), Aim);
    if (!Moved || !adopt(std::move(*Moved)))
      return false;
    removeSurroundings();
    // What was already reduced is not given up for something longer.
    if (Current->cost().Instructions > Before->cost().Instructions) {
      shrink();
      if (Current->cost().Instructions > Before->cost().Instructions)
        Current = Before;
    }
    return Current != Before && confirm(/*MayGrow=*/true);
  }

  void tradePressure() {
    // With fewer registers, running out of them would be no fault.
    if (Aim.Wanted.Result == Verdict::GaveUp || precedesAllocator(Aim.Wanted))
      return;
    for (Edit *Trade : {limitRegisters, narrowClasses, addClobbers})
      while (isLong() && trade(Trade))
        ;
  }

  bool trade(Edit *Trade) {
    SharedWorkbench Before = Current;
    for (size_t Place = countPlaces(*Trade); Place--;) {
      if (!attempt(actingOn(*Trade, Place, Place + 1), Test::InMemory,
                   /*MustShrink=*/false))
        continue;
      for (auto &[Reduce, Size] : SweptAt)
        Size = {};
      if (sweepAll({undefineResults, removeInstructions}))
        shrink();
      if (Current->cost().Instructions < Before->cost().Instructions)
        return true;
      Current = Before;
      return false;
    }
    return false;
  }

  void tidy() {
    Current = Best;
    removeSurroundings();
    sweepAll({removeLiveIns});
    // The printer brings every field back, so each try omits all so far.
    attempt([](Draft &) {}, Test::FromText);
    std::vector<std::string> Fields =
        optionalFields(Current->candidate().Input.Text);
    SharedWorkbench Full = Current;
    auto Omit = [&](const std::vector<std::string> &Omitted) {
      Current = Full;
      return attempt([&](Draft &D) { omitFields(D, Omitted); }, Test::FromText);
    };
    if (Omit(Fields))
      return;
    std::vector<std::string> Omitted;
    for (const std::string &Field : Fields) {
      Omitted.push_back(Field);
      if (!Omit(Omitted))
        Omitted.pop_back();
    }
  }

  const Goal &Aim;
  Progress Report;
  SharedWorkbench Current;
  SharedWorkbench Best;
  DenseSet<uint64_t> Tried;
  /// The cost after the latest sweep of each reduction.
  std::map<Edit *, Cost> SweptAt;
  /// The signature that the fault has in memory, if it shows there.
  std::string InMemoryId;
  bool IsCareful = false;
};

} // namespace

Error search(Candidate Start, const Goal &Aim, Progress Report) {
  return Search(Aim, Report).run(std::move(Start));
}

} // namespace rafuzz
