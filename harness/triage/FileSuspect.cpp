#include "harness/triage/FileSuspect.h"

#include "harness/pipeline/FileFlags.h"
#include "harness/problem/Files.h"
#include "harness/reduce/Restart.h"
#include "reports/Records.h"

using namespace llvm;

namespace rafuzz {

FileSuspect::FileSuspect(Candidate Whole, Outcome Failure, CheckOptions Check)
    : Aim{std::move(Failure), std::move(Check)}, Alone(std::move(Whole)) {
  Aim.Check.Looks.Functions = {Aim.Wanted.Function};
  if (!Alone.Input.isProblem())
    return;
  // A neutral function needs no neighbours, and has no other form.
  if (auto Only = expectedToOptional(
          problem::readProblem(Alone.Input, Aim.Wanted.Function)))
    Alone.Input.Text = Only->text();
  Alone.Input.IsMIR = HasTriedAlone = HasTriedMIR = true;
  MIR = Alone;
}

const Candidate &FileSuspect::alone() {
  if (!std::exchange(HasTriedAlone, true)) {
    Alone = withExplicitFlags(std::move(Alone), Aim);
    Alone = isolateFunction(Alone, Aim).value_or(Alone);
  }
  return Alone;
}

const std::optional<Candidate> &FileSuspect::inMIR() {
  if (!std::exchange(HasTriedMIR, true))
    MIR = asMIR(alone(), Aim);
  return MIR;
}

std::optional<Outcome> FileSuspect::retry(const CheckOptions &On,
                                          const Amendment &Change) {
  auto Edit = [&](MachineFunction &MF) { return Change.applyTo(MF); };
  CheckOptions Only = On;
  Only.Looks.Functions = Aim.Check.Looks.Functions;
  std::optional<Candidate> Changed = alone();
  if (!Change.Removed.empty() && inMIR())
    Changed = editFunction(*inMIR(), Aim, Edit);
  // Printing changes the order of a register's uses, and may lose the fault.
  else if (!Change.Removed.empty() && On.Tested->traits().IsLinkedIn)
    Only.Looks.Adjust = [&](unsigned, LookOptions &Look) { Look.Edit = Edit; };
  else if (!Change.Removed.empty())
    Changed.reset();
  if (!Changed)
    return std::nullopt;
  Change.applyTo(Changed->Flags);
  CheckResult Result = checkContained(Changed->Input, Changed->Flags, Only);
  return Result.Outcomes.empty() ? Outcome() : std::move(Result.Outcomes[0]);
}

Finding FileSuspect::describe(const Excuse &Why) {
  Finding F{Aim.Wanted, "", false, Aim.Check.Tested->origin()};
  F.What.Excused = Why;
  F.Origin["file"] = jsonText(Alone.Input.Name);
  F.Origin["stored_at"] = currentTime();
  if (!Alone.Input.IsMIR)
    F.Origin["from_ir"] = true;
  if (!alone().Input.IsMIR && !Alone.Input.isBitcode())
    F.IR = expectedToOptional(
               reproducerContained(Alone.Input, Alone.Flags, F.What, Aim.Check))
               .value_or("");
  if (!inMIR()) {
    // The fault does not survive as MIR, so the IR is all that can be kept.
    F.Reproducer = asIRInPlaceOfMIR(
        F.IR.empty() ? "; " + Alone.Flags.command() + "\n" : F.IR);
    F.Reproduces = !F.IR.empty() && Why.Is != Excuse::Flaky;
    return F;
  }
  Expected<std::string> Text =
      reproducerContained(MIR->Input, MIR->Flags, F.What, Aim.Check);
  F.Reproduces = Text && Why.Is != Excuse::Flaky;
  F.Reproducer = expectedToOptional(std::move(Text)).value_or(MIR->Input.Text);
  return F;
}

} // namespace rafuzz
