#include "harness/pipeline/Span.h"

#include "support/Families.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace rafuzz {

static std::optional<Span::Part> findAllocation(ArrayRef<std::string> Passes) {
  // Without allocation, the flags may still start at its clean-up.
  Span::Part Part{0, 0, Span::Part::Allocation};
  for (Position At = 0; At < Passes.size(); ++At)
    if (isAllocationPass(Passes[At])) {
      Part.Begin = Part.End ? Part.Begin : At;
      Part.End = At + 1;
    }
  while (Part.End < Passes.size() &&
         phaseOf(Passes[Part.End]) == Phase::CleanUp)
    ++Part.End;
  return Part.End ? std::optional(Part) : std::nullopt;
}

static std::optional<Span::Part> findLate(const Span &Plan, Position From) {
  std::optional<Span::Part> Late;
  bool IsOnTrust =
      !Plan.facts().IsProvedToTheEnd && !Plan.facts().IsLeftAfterExpansion;
  for (Position At = From; At < Plan.Passes.size(); ++At) {
    Phase When = phaseOf(Plan.Passes[At]);
    // Without a proof there is no telling which passes have rows, and all that
    // change the code are to be named.
    if (When == Phase::Late || (Late && (When == Phase::CleanUp || IsOnTrust)))
      Late = {Late ? Late->Begin : From ? From : At, At + 1, Span::Part::Late};
    if (roleOf(Plan.Passes[At]) == Role::PseudoExpansion &&
        Plan.facts().IsLeftAfterExpansion)
      break;
  }
  return Late;
}

Span::Span(std::vector<std::string> Names, StringRef Family)
    : Passes(std::move(Names)), Family(Family) {
  for (Position At = 0; At < Passes.size(); ++At)
    if (const PassRow *Pass = describedPass(Passes[At]);
        Pass && (!isAllocationPass(Pass->Name) || At + 1 == Passes.size()))
      Parts.push_back({At, At + 1, Part::Single, Pass});
  std::optional<Part> Allocation = findAllocation(Passes);
  if (Allocation)
    Parts.push_back(*Allocation);
  Position Rest = Allocation ? Allocation->End : 0;
  if (std::optional<Part> Late = findLate(*this, Rest))
    Parts.push_back(*Late);
  stable_sort(Parts,
              [](const Part &A, const Part &B) { return A.End < B.End; });

  for (Position At = 0; At < Rest; ++At) {
    if (isAllocator(Passes[At])) {
      FirstAllocator = FirstAllocator.value_or(At);
      LastAllocator = At;
      Rounds.push_back({At});
      IsRewritten = roleOf(Passes[At]) == Role::Fast;
    } else if (roleOf(Passes[At]) == Role::Rewriter && LastAllocator) {
      Rounds.back().Rewriter = At;
      IsRewritten = true;
    } else if (roleOf(Passes[At]) == Role::SlotColoring && LastAllocator &&
               Rounds.back().Rewriter) {
      Rounds.back().SlotColoring = At;
    }
  }
}

const Span::Part *Span::find(Part::Kind Wanted) const {
  auto Found =
      find_if(Parts, [&](const Part &Each) { return Each.Oracle == Wanted; });
  return Found == Parts.end() ? nullptr : &*Found;
}

const Span::Round *Span::roundAt(Position At) const {
  for (const Round &Each : reverse(Rounds))
    if (Each.Allocator < At)
      return &Each;
  return nullptr;
}

std::vector<Position> Span::boundaries() const {
  std::vector<Position> All;
  for (const Part &Each : Parts)
    All.insert(All.end(), {Each.Begin, Each.End});
  sort(All);
  All.erase(std::unique(All.begin(), All.end()), All.end());
  return All;
}

const PassRow *Span::describedAt(Position At) const {
  for (const Part &Each : Parts)
    if (Each.Pass && Each.Begin == At)
      return Each.Pass;
  return nullptr;
}

bool Span::adjoinsPassOnIR(Position At) const {
  return any_of(Parts, [At](const Part &Each) {
    return Each.Pass && Each.Pass->Level == PassLevel::IR &&
           (At == Each.Begin || At == Each.End);
  });
}

bool Span::hasRun(Role Pass, Position At) const {
  return is_contained(ArrayRef(Passes).take_front(At), nameOf(Pass));
}

bool Span::assignsAll() const {
  if (!LastAllocator)
    return false;
  // Where there are several rounds, the flags may stop between two of them.
  // Frames are lowered, and loops hoisted from, only after the last.
  bool HasEveryRound = facts().Rounds && Rounds.size() >= facts().Rounds;
  StringRef Last = Passes[find(Part::Allocation)->End - 1];
  return hasRun(Role::FrameLowering, Passes.size()) ||
         (IsRewritten && (HasEveryRound || roleOf(Last) == Role::LoopHoisting));
}

} // namespace rafuzz
