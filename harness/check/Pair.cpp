// Judges a given pair of MIR files, function by function.

#include "harness/check/Task.h"
#include "harness/pipeline/KnownLimits.h"
#include "harness/pipeline/LlcOptions.h"
#include "harness/pipeline/Program.h"
#include "support/MIRModule.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz {

Error judgePair(const Task &Work, const Agenda &ToDo) {
  const Source &Input = *Work.Input;
  const Source &Output = *Work.Output;
  Expected<ScopedOptions> Scope = ScopedOptions::apply(Work.Flags);
  if (!Scope)
    return Scope.takeError();
  Expected<Program> Before = Program::load(Input, Work.Flags);
  if (!Before)
    return Before.takeError();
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
