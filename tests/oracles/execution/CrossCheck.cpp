// rafuzz-cross-check TARGET FAULTS
//
// Injects faults into generated functions after greedy or the fast allocator,
// and counts those that the interpreter
// shows to matter but the value oracle passes. Exits with 1 if there are any.

#include "harness/cases/CaseMaker.h"
#include "harness/pipeline/PipelineCache.h"
#include "harness/process/Shared.h"
#include "oracles/Oracles.h"
#include "oracles/execution/Execution.h"
#include "tests/oracles/FaultInjection.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Support/FormatVariadic.h"

#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace rafuzz;

namespace {

constexpr unsigned FaultsOfAKindPerFunction = 3;

/// Shared with a child process, which a crash in LLVM may end.
struct Counts {
  uint64_t NextFunction, Injected, Matter, Flagged, Undecided, Missed;
};

class Injector : public PipelineObserver {
public:
  Injector(const Span &Plan, Counts &Total, uint64_t Index)
      : Allocation(*Plan.find(Span::Part::Allocation)), Total(Total),
        Index(Index), Random(Index) {}

  bool observe(Position At, const MachineFunction &MF,
               const VirtRegMap *) override {
    if (At == Allocation.Begin) {
      Static.emplace(MF, Detail::Brief);
      Before = exec::translate(MF);
    }
    if (At != Allocation.End)
      return !HasFailed;
    if (Static->judge(MF).isCorrect() && run(MF).agrees())
      for (const FaultKind &Kind : faultKinds())
        for (unsigned Round = 0; Round < FaultsOfAKindPerFunction; ++Round)
          inject(Kind, const_cast<MachineFunction &>(MF));
    return false;
  }
  void onError(StringRef) override { HasFailed = true; }
  void onOutOfRegisters(StringRef) override { HasFailed = true; }

private:
  exec::Observation run(const MachineFunction &MF) const {
    return exec::interpretBoth(Before, exec::translate(MF),
                               exec::Effort::Sample);
  }

  void inject(const FaultKind &Kind, MachineFunction &MF) {
    UndoFault Undo = injectFault(Kind, MF, Random);
    if (!Undo)
      return;
    ++Total.Injected;
    if (std::optional<exec::Witness> Found = run(MF).Difference) {
      Judgement Judged = Static->judge(MF);
      Verdict Said = Judged.Result;
      ++Total.Matter;
      ++(Said == Verdict::Wrong     ? Total.Flagged
         : Said == Verdict::Correct ? Total.Missed
                                    : Total.Undecided);
      if (Said == Verdict::Unknown)
        errs() << "undecided: " << Kind.Name << " in function " << Index << ": "
               << Judged.Cause << '\n';
      if (Said == Verdict::Correct) {
        errs() << "missed: " << Kind.Name << " in function " << Index
               << ", seen in " << Found->Where << '\n';
        MF.print(errs());
      }
    }
    Undo();
  }

  Span::Part Allocation;
  Counts &Total;
  uint64_t Index;
  std::mt19937 Random;
  std::optional<Specification> Static;
  exec::MicroProgram Before;
  bool HasFailed = false;
};

const ExitOnError Check("rafuzz-cross-check: ", 2);

void injectUntil(StringRef Target, uint64_t Wanted, Counts &Total) {
  std::unique_ptr<CaseMaker> Maker = Check(CaseMaker::create(Target, {}));
  PipelineCache Pipelines(Maker->machine(), Maker->module());
  while (Total.Injected < Wanted) {
    uint64_t Index = Total.NextFunction++;
    Case C;
    C.Allocator = Index % 4 ? "greedy" : "fast";
    C.Bytes = caseBytes(1, Index, C.Shape);
    std::unique_ptr<MachineFunction> MF = Maker->build(C);
    LlcFlags Flags = Maker->flagsFor(C, MF->getRegInfo().isSSA());
    Check(Pipelines.use(Flags, [&](Pipeline &Passes) {
      Injector Observer(Passes.span(), Total, Index);
      Passes.machineInfo().insertFunction(Maker->function(), std::move(MF));
      Passes.run(Maker->function(), Observer);
    }));
  }
}

} // namespace

int main(int Count, char **Arguments) {
  uint64_t Wanted = 0;
  if (Count != 3 || !to_integer(Arguments[2], Wanted))
    Check(createStringError("usage: TARGET FAULTS"));
  initializeLLVM();
  Check(Generator::create(Arguments[1]));
  Shared<Counts> Total;
  unsigned Crashes = 0;
  while (Total->Injected < Wanted) {
    if (fork() == 0) {
      injectUntil(Arguments[1], Wanted, *Total);
      _exit(0);
    }
    int Status = 0;
    wait(&Status);
    if (WIFEXITED(Status) && WEXITSTATUS(Status) == 2)
      return 2;
    Crashes += Status != 0;
  }
  outs() << formatv("{0}: {1} faults in {2} functions ({3} crashed), {4} "
                    "matter: {5} wrong, {6} unknown, {7} missed\n",
                    Arguments[1], Total->Injected, Total->NextFunction, Crashes,
                    Total->Matter, Total->Flagged, Total->Undecided,
                    Total->Missed);
  return Total->Missed != 0;
}
