#include "harness/outside/Stops.h"

#include "support/Families.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace rafuzz {

/// Where -\p Edge-before or -\p Edge-after points, as in "machine-cp,1".
static Expected<size_t> findEdge(ArrayRef<std::string> Passes,
                                 const LlcFlags &Flags, const std::string &Edge,
                                 size_t Default) {
  bool IsAfter = Flags.has(Edge + "-after");
  StringRef Value = Flags.value(Edge + (IsAfter ? "-after" : "-before"));
  if (Value.empty())
    return Default;
  auto [Name, Number] = Value.split(',');
  unsigned ToSkip = 0;
  to_integer(Number, ToSkip);
  for (auto [Index, Pass] : enumerate(Passes))
    if (Pass == Name && ToSkip-- == 0)
      return Index + IsAfter;
  return createStringError("llc does not run '" + Value + "' with these flags");
}

/// Without one of these, part of the span would go unjudged and unnoticed.
static Error checkRoles(ArrayRef<std::string> Pipeline) {
  bool IsFast = is_contained(Pipeline, nameOf(Role::Fast));
  for (Role Needed :
       {IsFast ? Role::Fast : Role::DeadLanes, Role::PhiElimination,
        IsFast ? Role::Fast : Role::Rewriter, Role::FrameLowering,
        Role::PseudoExpansion})
    if (const PassRow &Row = rowOf(Needed); !is_contained(Pipeline, Row.Name))
      return createStringError("llc runs no pass that rafuzz knows as " +
                               Row.Name + " or as '" + Row.Title + "'");
  return Error::success();
}

/// The list also has analyses, at which llc does not stop.
static bool isStop(StringRef Pass) {
  const PassRow *Row = findRow(Pass);
  return Row ? Row->IsStop : isAllocator(Pass);
}

Expected<Stops> Stops::among(ArrayRef<std::string> Pipeline,
                             const LlcFlags &Flags, StringRef Family) {
  if (factsOf(Family).Rounds)
    if (Error E = checkRoles(Pipeline))
      return E;
  std::vector<std::string> Passes =
      Flags.has("run-pass") ? Flags.values("run-pass") : Pipeline.vec();
  size_t Begin = 0, End = 0;
  if (Error E = findEdge(Passes, Flags, "start", 0).moveInto(Begin))
    return E;
  if (Error E = findEdge(Passes, Flags, "stop", Passes.size()).moveInto(End))
    return E;

  std::vector<Step> Steps;
  std::vector<std::string> Names;
  // After a part, the next one begins at a stop of its own. So does a late
  // pass, since one without rules, and even without a name, may come before it.
  bool EndsPart = false, AwaitsRewriter = false, IsLowered = false,
       IsExpanded = false;
  bool GoesOn = factsOf(Family).IsProvedToTheEnd;
  // A pass that shows only in the assembly is judged on the final code.
  auto Order = to_vector(seq(Begin, std::max(Begin, End)));
  std::ranges::stable_partition(Order, [&](size_t Index) {
    const PassRow *Row = describedPass(Passes[Index]);
    return !Row || Row->Level != PassLevel::Assembly;
  });
  for (size_t Index : Order) {
    const std::string &Pass = Passes[Index];
    Role Is = roleOf(Pass);
    bool IsSingle =
        describedPass(Pass) && (!isAllocationPass(Pass) || Index + 1 == End);
    // Some targets run these among the rounds of allocation, or before.
    bool IsEarly = phaseOf(Pass) == Phase::Late &&
                   any_of(drop_begin(Passes, Index), isAllocator);
    if (!isStop(Pass) || IsEarly || (IsExpanded && !IsSingle))
      continue;
    if (AwaitsRewriter && (Is == Role::Rewriter || isAllocator(Pass))) {
      Steps.back().End = Index + 1;
    } else {
      if (!Steps.empty() && (EndsPart || IsSingle ||
                             (GoesOn ? phaseOf(Pass) == Phase::Late
                                     : IsLowered && isJudgedAlone(Pass)))) {
        Names.emplace_back();
        Steps.push_back({Steps.back().End, Index});
      }
      // PBQP and plug-ins may be missing from the list.
      Names.push_back(Is == Role::Rewriter ? allocatorPass(Flags.allocator())
                                           : Pass);
      Steps.push_back({Index, Index + 1});
    }
    AwaitsRewriter = isAllocator(Pass);
    EndsPart = IsSingle;
    IsLowered |= Is == Role::FrameLowering;
    IsExpanded |= Is == Role::PseudoExpansion && !GoesOn;
  }
  Stops Result(Flags, Passes, std::move(Steps), Span(std::move(Names), Family));
  Result.StartsAtOnce = !Result.Steps.empty() && Result.Steps[0].Begin == Begin;
  if (std::optional<Position> Last = Result.Plan.LastAllocator)
    Result.Plan.IsRewritten |=
        roleOf(Passes[Result.Steps[*Last].End - 1]) == Role::Rewriter;
  return Result;
}

LlcFlags Stops::flagsToStop(size_t Index, bool IsAfter) const {
  LlcFlags Result = Flags;
  if (Flags.has("run-pass")) {
    std::string List = join(ArrayRef(Passes).take_front(Index + IsAfter), ",");
    return Result.set("run-pass", List.empty() ? "none" : List);
  }
  Result.removeStop();
  if (const PassRow *Pass = findRow(Passes[Index]);
      Pass && Pass->Follows != Role::None)
    return IsAfter ? Result.set("stop-before", Pass->Precedes)
                   : Result.set("stop-after", Pass->Follows);
  size_t Earlier = count(ArrayRef(Passes).take_front(Index), Passes[Index]);
  return Result.set(IsAfter ? "stop-after" : "stop-before",
                    Passes[Index] + (Earlier ? "," + utostr(Earlier) : ""));
}

bool Stops::isAssembly(Position At) const {
  const PassRow *Pass = At ? Plan.describedAt(At - 1) : nullptr;
  return Pass && Pass->Level == PassLevel::Assembly;
}

LlcFlags Stops::flagsToReach(Position At) const {
  if (Steps.empty())
    return Flags.choosesStop() ? Flags
                               : LlcFlags(Flags).removeStart().set(
                                     "stop-before", Role::FirstOnIR);
  if (isAssembly(At)) {
    LlcFlags Result = LlcFlags(Flags).removeStop();
    return Flags.has("run-pass")
               ? Result.remove("run-pass").set("start-before", Passes.front())
               : Result;
  }
  // Later passes, such as the outliner, may still change the code.
  if (isAssembly(At + 1))
    for (size_t Later = Passes.size(); Later-- > Steps[At].Begin;)
      if (roleOf(Passes[Later]) == Role::BundleUnpacking)
        return flagsToStop(Later, /*IsAfter=*/true);
  // A stop after a pass comes after those that the target has attached to it.
  return At == 0 || Plan.Passes[At - 1].empty() ||
                 (At < Steps.size() && redefinesCode(Plan.Passes[At]))
             ? flagsToStop(Steps[At].Begin, /*IsAfter=*/false)
             : flagsToStop(Steps[At - 1].End - 1, /*IsAfter=*/true);
}

} // namespace rafuzz
