#include "harness/judge/ChainJudge.h"

#include "support/Targets.h"

using namespace llvm;

namespace rafuzz {

ChainJudge::ChainJudge(const Span &Plan, const Span::Part &Part,
                       const MachineFunction &MF,
                       std::optional<Reference> Earlier, Detail Level)
    : Plan(Plan), Level(Level), LastSeen(Part.Begin),
      Fingerprint(fingerprint(MF)), Anchor(std::move(Earlier)) {
  if (isProvedToTheEnd(Plan.Family) || isJudgedAlone(Plan.Passes[Part.Begin]))
    (Anchor ? Latest : Anchor).emplace(MF, Level);
}

void ChainJudge::trust(Position At) {
  for (const std::string &Pass :
       ArrayRef(Plan.Passes).slice(LastSeen, At - LastSeen))
    if (std::string Name = Pass.empty() ? "the target's own passes" : Pass;
        !is_contained(Trusted, Name))
      Trusted.push_back(Name);
}

void ChainJudge::proveAlone(Position At, const MachineFunction &MF) {
  if (LastSeen + 1 != At || !isJudgedAlone(Plan.Passes[LastSeen]))
    return trust(At);
  Judgement Found = (Latest ? Latest : Anchor)->judge(MF);
  if (!Found.isCorrect() && (!First || First->What.Result == Verdict::Unknown))
    First = {At, std::move(Found)};
}

void ChainJudge::prove(Position At, const MachineFunction &MF) {
  auto RunsRight = [](const Judgement &J) {
    return J.isCorrect() || J.Result == Verdict::Malformed;
  };
  Judgement Found = Anchor->judge(MF, Rewrites::Any);
  if (!RunsRight(Found) && Latest) {
    Judgement Step = Latest->judge(MF, Rewrites::Any);
    // The pass only did what a false flag allowed.
    if (RunsRight(Step) && Misleading && Found.Result == Verdict::Wrong &&
        !(BeforeMisleading &&
          RunsRight(BeforeMisleading->judge(MF, Rewrites::Any)))) {
      First = First.value_or(Breach{Misleading->At, std::move(Found)});
      return;
    }
    Found = std::move(Step);
    if (RunsRight(Found))
      Anchor = std::exchange(Latest, std::nullopt);
  }

  // A pass is blamed only if no later one mends the function.
  const PassRow *Row = findRow(Plan.Passes[At - 1]);
  if ((Found.Result == Verdict::Wrong && Row && Row->HasRules) ||
      Found.IsOracleFault)
    First = First.value_or(Breach{At, Found});
  if (RunsRight(Found))
    First.reset();
  if (First)
    return;
  if (Found.Result != Verdict::Malformed) {
    Misleading.reset();
  } else if (!Misleading) {
    Misleading = {At, Found};
    BeforeMisleading = std::exchange(Latest, std::nullopt);
  }
  Latest = Reference(MF, Level, &*Anchor,
                     RunsRight(Found) ? Standing::Proved : Standing::Trusted);
  if (!RunsRight(Found)) {
    trust(At);
    Anchor = std::exchange(Latest, std::nullopt);
  }
}

void ChainJudge::see(Position At, const MachineFunction &MF) {
  uint64_t Now = fingerprint(MF);
  bool HasChanged = std::exchange(Fingerprint, Now) != Now;
  if (isProvedToTheEnd(Plan.Family)) {
    if (HasChanged)
      prove(At, MF);
  } else {
    if (HasChanged)
      proveAlone(At, MF);
    if (At < Plan.Passes.size() && isJudgedAlone(Plan.Passes[At]))
      Latest.emplace(MF, Level);
  }
  LastSeen = At;
}

std::optional<Breach> ChainJudge::breach(Flags Liveness) const {
  return First || Liveness == Flags::Ignored ? First : Misleading;
}

} // namespace rafuzz
