#include "harness/judge/ChainJudge.h"

#include "oracles/constraints/LiveIns.h"
#include "reports/Outcome.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz {

static constexpr const char *MayBeUndefined =
    "a value is lost that may be an undefined lane";

ChainJudge::ChainJudge(const Span &Plan, const Span::Part &Part,
                       const MachineFunction &MF,
                       std::optional<Specification> Earlier, Detail Level)
    : Plan(Plan), Level(Level), LastSeen(Part.Begin), End(Part.End),
      Fingerprint(fingerprint(MF)), Anchor(std::move(Earlier)),
      HidesUndefined(!Anchor && readsDeadRegister(MF)) {
  if (Plan.facts().IsProvedToTheEnd || isJudgedAlone(Plan.Passes[Part.Begin]))
    (Anchor ? Latest : Anchor).emplace(MF, Level);
}

ArrayRef<std::string> ChainJudge::passesUpTo(Position At) const {
  return ArrayRef(Plan.Passes).slice(LastSeen, At - LastSeen);
}

static bool hasRules(StringRef Pass) {
  const PassRow *Row = findRow(Pass);
  return Row && Row->HasRules;
}

/// Whether a sound run of \p Pass may fail its proof in this way.
static bool mayBeTrusted(StringRef Pass, const Judgement &Failure) {
  return !hasRules(Pass) ||
         (Failure.Result == Verdict::Unknown &&
          (Failure.Lacks == Gap::Input ||
           is_contained(findRow(Pass)->Gaps, Failure.Lacks)));
}

std::optional<Judgement> ChainJudge::objection(Position At,
                                               Judgement Failure) const {
  ArrayRef<std::string> Passes = passesUpTo(At);
  if (Failure.IsOracleFault ||
      (Failure.Result == Verdict::Wrong && all_of(Passes, hasRules)))
    return Failure;
  const std::string *Doubted = find_if_not(
      Passes, [&](StringRef Pass) { return mayBeTrusted(Pass, Failure); });
  if (Doubted == Passes.end())
    return std::nullopt;
  Failure.Cause = Failure.Result == Verdict::Wrong
                      ? "the code after " + *Doubted +
                            " was not seen, and later " + Failure.Cause
                      : Failure.Cause + ", after " + *Doubted;
  Failure.Result = Verdict::Unknown;
  if (Level == Detail::Brief)
    Failure.Remarks.clear();
  return Failure;
}

void ChainJudge::trust(Position At) {
  for (const std::string &Pass : passesUpTo(At))
    if (std::string Name = Pass.empty() ? UnnamedPasses : Pass;
        !is_contained(Trusted, Name))
      Trusted.push_back(Name);
}

void ChainJudge::proveAlone(Position At, const MachineFunction &MF) {
  if (LastSeen + 1 != At || !isJudgedAlone(Plan.Passes[LastSeen]))
    return trust(At);
  Judgement Found = (Latest ? Latest : Anchor)->judge(MF);
  // The rules of such a target name few expansions.
  if (Found.Result == Verdict::Unknown && !Found.IsOracleFault &&
      !Plan.facts().IsLeftAfterExpansion &&
      roleOf(Plan.Passes[LastSeen]) == Role::PseudoExpansion)
    return trust(At);
  if (!Found.isCorrect() && (!First || First->What.Result == Verdict::Unknown))
    First = {At, std::move(Found)};
}

void ChainJudge::moveAnchor() {
  if (!std::exchange(HasAnchorMoved, true))
    HidesUndefined |= Anchor->readsUndefinedBytes();
  Anchor = std::exchange(Latest, std::nullopt);
}

void ChainJudge::prove(Position At, const MachineFunction &MF) {
  auto RunsRight = [](const Judgement &J) {
    return J.isCorrect() || J.Result == Verdict::Malformed;
  };
  Judgement Found = Anchor->judge(MF, Rewrites::Any);
  if (!RunsRight(Found) && Latest) {
    Judgement Step = Latest->judge(MF, Rewrites::Any);
    // After a false flag, the step's proof believes that flag. It then counts
    // only if the form from before the flag proves the code too.
    auto IsProvedWithoutFlag = [&] {
      return BeforeMisleading &&
             RunsRight(BeforeMisleading->judge(MF, Rewrites::Any));
    };
    if (RunsRight(Step) && Misleading && !IsProvedWithoutFlag()) {
      First = First.value_or(Misleading->What.Result == Verdict::Unknown
                                 ? *Misleading
                                 : Breach{Misleading->At, std::move(Found)});
      return;
    }
    Found = std::move(Step);
    if (RunsRight(Found))
      moveAnchor();
  }

  // A pass may overwrite the undefined upper bytes of an operand, and where
  // LLVM tracks lanes, the whole register of an undefined one.
  if (HidesUndefined && Found.Cause == WrongValue &&
      (Found.IsPartial || MF.getRegInfo().subRegLivenessEnabled()))
    Found = Judgement::unknown(MayBeUndefined);

  // A pass is blamed only if no later one mends the function.
  if (RunsRight(Found))
    First.reset();
  else if (std::optional<Judgement> Why =
               First ? std::nullopt : objection(At, Found))
    First = {At, std::move(*Why)};
  if (First)
    return;
  if (Found.Result != Verdict::Malformed) {
    Misleading.reset();
  } else if (!Misleading) {
    // No block need list the register of an undefined lane.
    Misleading = {At, HidesUndefined && Found.Cause == FalseFlag
                          ? Judgement::unknown(MayBeUndefined)
                          : Found};
    BeforeMisleading = std::exchange(Latest, std::nullopt);
  }
  Latest =
      Specification(MF, Level, &*Anchor,
                    RunsRight(Found) ? Standing::Proved : Standing::Trusted);
  if (!RunsRight(Found)) {
    trust(At);
    moveAnchor();
  }
}

// A fingerprint does not cover all that a pass can change, such as the frame's
// objects.
void ChainJudge::confirm(const MachineFunction &MF) {
  if (First)
    return;
  Judgement Found = (Latest ? Latest : Anchor)
                        ->judge(MF, Rewrites::Any, LivenessFlags::Ignored);
  // What the input lacks rules for is already told, if a pass was trusted.
  if (!Found.isCorrect() && (Found.Lacks != Gap::Input || Trusted.empty()))
    First = {End, std::move(Found)};
}

void ChainJudge::see(Position At, const MachineFunction &MF) {
  uint64_t Now = fingerprint(MF);
  bool HasChanged = std::exchange(Fingerprint, Now) != Now;
  if (Plan.facts().IsProvedToTheEnd) {
    if (HasChanged)
      prove(At, MF);
    else if (At == End)
      confirm(MF);
  } else {
    if (HasChanged)
      proveAlone(At, MF);
    if (At < Plan.Passes.size() && isJudgedAlone(Plan.Passes[At]))
      Latest.emplace(MF, Level);
  }
  LastSeen = At;
}

std::optional<Breach> ChainJudge::breach(LivenessFlags Liveness) const {
  return First || Liveness == LivenessFlags::Ignored ? First : Misleading;
}

} // namespace rafuzz
