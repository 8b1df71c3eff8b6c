#include "harness/reduce/Workbench.h"

#include "harness/pipeline/LlcOptions.h"
#include "harness/process/Recovery.h"
#include "harness/reduce/Clone.h"
#include "oracles/lift/TargetRules.h"
#include "support/MIRModule.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace rafuzz {

static Cost costOf(const MachineFunction &MF, const LlcFlags &Flags,
                   StringRef Text) {
  Cost Size{MF.getInstructionCount(),     MF.size(),  0, 0,
            unsigned(Flags.all().size()), Text.size()};
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block) {
      for (const MachineOperand &MO : MI.all_uses())
        Size.Reads += isVirtual(MO) && !MO.isUndef();
      // Of two instructions that read the same, a real one says more.
      Size.Operands += isStandIn(MI) ? 4 + MI.getNumOperands()
                                     : count_if(MI.operands(), isPhysical) / 2;
    }
  // The IR is longer than the flags that take its place.
  Size.Flags += Text.contains("--- |") ? 3 : 0;
  return Size;
}

struct Workbench::Ground {
  const Goal &Aim;
  Program Loaded = {};
  /// Never runs. It holds the parsed function, and knows the span.
  std::unique_ptr<Pipeline> Passes = nullptr;
  std::optional<Trial> Trials = std::nullopt;
  std::optional<bool> CanCopy = std::nullopt;
};

static uint64_t hashOf(const Candidate &C) {
  return xxh3_64bits(C.Flags.command() + C.Input.Text) >> 1;
}

Expected<std::shared_ptr<Workbench>> Workbench::open(Candidate C,
                                                     const Goal &Aim) {
  LlcFlags Flags = knownFlags(C.Flags);
  std::optional<ScopedOptions> Scope = cantFail(ScopedOptions::apply(Flags));
  std::shared_ptr<Ground> Shared(new Ground{Aim});
  Program &Loaded = Shared->Loaded;
  if (Error E = Program::load(C.Input, Flags).moveInto(Loaded))
    return E;
  if (Error E = Loaded.verifyMachineFunctions(C.Input))
    return E;
  MachineFunction *MF = Loaded.find(Aim.Wanted.Function);
  if (!MF)
    return createStringError("the function is not in the MIR");
  // Else each child would make the rules anew, which is slow for AMDGCN.
  TargetRules::of(*MF);
  Scope.reset();
  if (Error E = Pipeline::fit(*Loaded.Machine, Flags).moveInto(Flags))
    return E;
  Scope.emplace(cantFail(ScopedOptions::apply(Flags)));
  if (Error E = Pipeline::create(*Loaded.Machine, *Loaded.Module,
                                 std::move(Loaded.Info), Flags,
                                 Pipeline::Use::WholeModule)
                    .moveInto(Shared->Passes))
    return E;
  Shared->Trials.emplace(Loaded, Shared->Passes->machineInfo(), Aim);

  std::shared_ptr<Workbench> Bench(
      new Workbench(std::move(Shared), std::move(C)));
  Bench->MF = MF;
  Bench->Size = costOf(*MF, Bench->Held.Flags, Bench->Held.Input.Text);
  return Bench;
}

Draft Workbench::draftOf(MachineFunction &Subject) const {
  return {Subject, Held.Flags,
          Layout{StringRef(Held.Input.Text).contains("--- |"), {}},
          Shared->Aim.Wanted.Result == Verdict::Wrong};
}

bool Workbench::canCopy() const {
  MachineModuleInfo &Info = Shared->Passes->machineInfo();
  if (!Shared->CanCopy) {
    Shared->CanCopy = false;
    runRecovering([&] {
      Shared->CanCopy =
          printFunctionDocument(*cloneFunction(*MF, Info), Info) ==
          printFunctionDocument(*MF, Info);
    });
  }
  return *Shared->CanCopy;
}

std::optional<Candidate> Workbench::apply(Change Edit, MachineFunction &Subject,
                                          const Rules &How) const {
  Mender Mending(Subject, Shared->Passes->span());
  Draft D = draftOf(Subject);
  Edit(D);
  if (!Mending.mend(D) || !compat::verifierReport(Subject).empty() ||
      !Mending.keepsThreads(Subject))
    return std::nullopt;
  Candidate Result{
      {Held.Input.Name,
       printTidily(Subject, Shared->Passes->machineInfo(), D.Shape),
       /*IsMIR=*/true},
      D.Flags};
  if ((How.MustShrink && costOf(Subject, D.Flags, Result.Input.Text) >= Size) ||
      !How.Tried.insert(hashOf(Result)).second)
    return std::nullopt;
  return Result;
}

std::shared_ptr<Workbench> Workbench::editCopy(Change Edit, const Rules &How) {
  std::shared_ptr<Workbench> Edited;
  auto Work = [&] {
    auto Subject = cloneFunction(*MF, Shared->Passes->machineInfo());
    std::optional<Candidate> Result = apply(Edit, *Subject, How);
    if (!Result)
      return;
    Edited.reset(new Workbench(Shared, std::move(*Result)));
    Edited->Original = shared_from_this();
    Edited->MF = Subject.get();
    Edited->Size =
        costOf(*Subject, Edited->Held.Flags, Edited->Held.Input.Text);
    Edited->Copy = std::move(Subject);
  };
  // The verifier can hang: R600 searches without end for a branch's predicate.
  runRecovering(Work, Catch::Everything,
                std::chrono::milliseconds(10 + Size.Instructions / 2));
  restartClock();
  return Edited;
}

std::optional<Candidate> Workbench::editInFork(Change Edit, const Rules &How) {
  auto Print = [&] {
    std::optional<Candidate> Result = apply(Edit, *MF, How);
    return Result
               ? join(Result->Flags.words(), "\n") + '\0' + Result->Input.Text
               : "";
  };
  std::string Printed =
      expectedToOptional(callContained(Shared->Aim.Check.Bounds, Print))
          .value_or("");
  restartClock();
  if (Printed.empty())
    return std::nullopt;
  auto [Flags, Text] = StringRef(Printed).split('\0');
  std::vector<std::string> Words;
  for (StringRef Word : split(Flags, '\n'))
    Words.push_back(Word.str());
  Candidate Result{{Held.Input.Name, Text.str(), /*IsMIR=*/true},
                   cantFail(LlcFlags::parse(Words))};
  How.Tried.insert(hashOf(Result));
  return Result;
}

Outcome Workbench::compile(Containment How) {
  return Shared->Trials->run(*MF, knownFlags(Held.Flags), How);
}

} // namespace rafuzz
