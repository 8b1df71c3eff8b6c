#include "tests/oracles/InjectionRun.h"

#include "oracles/Oracles.h"
#include "oracles/lift/Text.h"
#include "tests/oracles/FaultInjection.h"

using namespace llvm;

namespace rafuzz {

Expected<std::map<StringRef, InjectionCounts>>
injectEverywhere(const MIRModule &Before, const MIRModule &After,
                 unsigned PerFunction) {
  std::map<StringRef, InjectionCounts> ByKind;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): runs must repeat.
  std::mt19937 Random(1);
  for (MachineFunction *Output : After.functions()) {
    Specification Input(*Before.find(Output->getName()), Detail::Brief);
    for (const FaultKind &Kind : faultKinds())
      for (unsigned Round = 0; Round < PerFunction; ++Round) {
        const MachineInstr *Site = nullptr;
        UndoFault Undo = injectFault(Kind, *Output, Random, &Site);
        if (!Undo)
          break;
        Verdict Said = Input.judge(*Output).Result;
        Undo();
        InjectionCounts &Counts = ByKind[Kind.Name];
        ++Counts.Injected;
        Counts.Wrong += Said == Verdict::Wrong;
        Counts.Unknown += Said == Verdict::Unknown;
        if (Said == Verdict::Correct) {
          Remark At = InstructionPrinter(*Output).remarkAt(*Site);
          Counts.Survivors.push_back(Output->getName().str() + " " + At.Block +
                                     ": " + At.Instruction);
        }
      }
    if (Judgement Clean = Input.judge(*Output); !Clean.isCorrect())
      return createStringError(
          Output->getName() +
          " is not correct without a fault: " + Clean.Cause);
  }
  return ByKind;
}

} // namespace rafuzz
