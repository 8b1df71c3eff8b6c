// Judges a given pair of files, function by function.

#include "harness/check/Task.h"
#include "harness/pipeline/KnownLimits.h"
#include "harness/pipeline/LlcOptions.h"
#include "harness/pipeline/Program.h"
#include "support/MIRModule.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz {

/// The output of a described pass is IR, MIR or assembly.
static Error judgePass(const PassDescription &Pass, const Task &Work,
                       const Agenda &ToDo, const Program &Before) {
  const Source &Output = *Work.Output;
  Program After;
  if (Pass.Level != PassLevel::Assembly) {
    LlcFlags Flags = Work.Flags;
    Flags.set("mtriple", Before.Machine->getTargetTriple().str());
    if (Error E = Program::load(Output, Flags.set("disable-verify", ""))
                      .moveInto(After))
      return E;
  }
  auto SubjectIn = [&](const Program &P,
                       StringRef Name) -> std::optional<PassSubject> {
    const Function *F = P.Module->getFunction(Name);
    const MachineFunction *MF = P.find(Name);
    if (Pass.Level == PassLevel::IR ? !F || F->isDeclaration()
                                    : !MF || MF->empty())
      return std::nullopt;
    return PassSubject{*F, Pass.Level == PassLevel::IR ? nullptr : MF};
  };

  std::string Target = targetFamily(Before.Machine->getTargetTriple());
  Error Missing = Error::success();
  for (auto [Index, F] : enumerate(*Before.Module)) {
    std::optional<PassSubject> Old = SubjectIn(Before, F.getName());
    if (!Old)
      continue;
    std::optional<PassSubject> New =
        After.Module ? SubjectIn(After, F.getName()) : Old;
    if (!New && !Missing)
      Missing = Output.errorAt("", "no function '" + F.getName() + "'");
    if (!New || !ToDo.lookAt(Index))
      continue;
    reportBegin(Index, F.getName(), Target);
    Outcome O;
    static_cast<Judgement &>(O) =
        After.Module
            ? PassJudge(Pass, *Old, Detail::Explained, SolverUse::OnFailure,
                        /*IsLast=*/true)
                  .judge(*New)
            : judgeAgainstAssembly(Pass, *Old->Code, Output.Text);
    O.Function = F.getName();
    O.Target = Target;
    O.Pass = isFinding(O.Result) ? Pass.Name : "";
    reportOutcome(Index, O, /*IsFinal=*/true);
  }
  return Missing;
}

static bool usesVirtualRegisters(const MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  return any_of(seq(MRI.getNumVirtRegs()), [&](unsigned Index) {
    return !MRI.reg_nodbg_empty(Register::index2VirtReg(Index));
  });
}

Error judgePair(const Task &Work, const Agenda &ToDo) {
  const Source &Input = *Work.Input;
  const Source &Output = *Work.Output;
  Expected<Program> Before = Program::loadWithOptions(Input, Work.Flags);
  if (!Before)
    return Before.takeError();
  if (const PassDescription *Pass = lonePass(Work.Flags))
    return judgePass(*Pass, Work, ToDo, *Before);
  std::string Target = targetFamily(Before->Machine->getTargetTriple());
  std::string Text = Output.Text;
  removeDroppedSpillSlots(Target, Text);
  auto After = MIRModule::parse(Text, Output.Name, *Before->Machine);
  if (!After)
    return After.takeError();

  Span Whole({"regalloc"});
  Error Missing = Error::success();
  std::vector<MachineFunction *> Functions = Before->machineFunctions();
  for (auto [Index, MF] : enumerate(Functions)) {
    MachineFunction *Allocated = (*After)->find(MF->getName());
    if (!Allocated || Allocated->empty()) {
      if (!Missing)
        Missing = Output.errorAt("", "no function '" + MF->getName() + "'");
      continue;
    }
    if (!usesVirtualRegisters(*MF) && usesVirtualRegisters(*Allocated))
      return Output.errorIn(
          MF->getName(),
          "only the second file has virtual registers; are the files swapped?");
    std::optional<Look> Depth = ToDo.lookAt(Index);
    if (!Depth)
      continue;
    reportBegin(Index, MF->getName(), Target);
    restoreReservedRegisters(*Allocated, MF->getRegInfo().getReservedRegs());
    SpanJudge Judge(Whole, {*Depth});
    Judge.observe(0, *MF, nullptr);
    Judge.observe(1, *Allocated, nullptr);
    Outcome O = Judge.outcome();
    O.Pass.clear();
    reportOutcome(Index, O, *Depth != Look::First);
  }
  return Missing;
}

} // namespace rafuzz
