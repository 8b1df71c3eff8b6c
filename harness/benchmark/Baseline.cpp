// Prints the CPU milliseconds a case, and the megabytes, that LLVM's passes
// alone take on the cases of a default campaign: no probes, no oracles, and
// generation left out of the count.

#include "harness/cases/CaseMaker.h"
#include "harness/cases/FuzzerInput.h"
#include "harness/cases/IRCase.h"
#include "harness/pipeline/PipelineCache.h"
#include "harness/pipeline/Program.h"
#include "harness/process/ProcessPool.h"
#include "harness/process/Shared.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

#include <ctime>
#include <sys/resource.h>

using namespace llvm;
using namespace rafuzz;

namespace {

struct Progress {
  uint64_t NextCase = 0;
  uint64_t Timed = 0;
  std::clock_t Ticks = 0;
};

struct Unconcerned : PipelineObserver {
  bool observe(Position, const MachineFunction &, const VirtRegMap *) override {
    return true;
  }
  void onError(StringRef) override {}
};

const ExitOnError Check("rafuzz-baseline: ");

struct Bench {
  explicit Bench(const Case &C)
      : Maker(Check(CaseMaker::create(C))),
        Pipelines(Maker->machine(), Maker->module(),
                  Pipeline::Use::Unobserved) {}

  std::unique_ptr<CaseMaker> Maker;
  PipelineCache Pipelines;
};

std::clock_t ticksOf(function_ref<void()> Work) {
  std::clock_t Start = std::clock();
  Work();
  return std::clock() - Start;
}

std::clock_t timeMIR(const Case &C, Bench &On) {
  std::unique_ptr<MachineFunction> MF = On.Maker->build(C);
  LlcFlags Flags = On.Maker->flagsFor(C, MF->getRegInfo().isSSA());
  Function &F = On.Maker->function();
  Unconcerned Nobody;
  std::clock_t Ticks = 0;
  PipelineCache::makeRoom(&On.Pipelines);
  Check(On.Pipelines.use(Flags, [&](Pipeline &Passes) {
    Passes.machineInfo().insertFunction(F, std::move(MF));
    Ticks = ticksOf([&] { Passes.run(F, Nobody); });
  }));
  return Ticks;
}

std::clock_t timeIR(const Case &C) {
  LlcFlags Flags = flagsOfIR(C);
  Program Loaded = Check(Program::loadWithOptions(Check(moduleOf(C)), Flags));
  std::unique_ptr<Pipeline> Passes = Check(
      Pipeline::create(*Loaded.Machine, *Loaded.Module, std::move(Loaded.Info),
                       Flags, Pipeline::Use::ToTheEnd));
  Unconcerned Nobody;
  return ticksOf([&] { Passes->run(Nobody); });
}

void timeCases(const CaseSpace &Space, uint64_t NumCases, Progress &Done) {
  StringMap<Bench> Benches;
  while (Done.NextCase < NumCases) {
    restartClock();
    Case C = Space[Done.NextCase++];
    Done.Ticks +=
        C.IsFromIR
            ? timeIR(C)
            : timeMIR(
                  C,
                  Benches.try_emplace(CaseMaker::keyFor(C), C).first->second);
    ++Done.Timed;
  }
}

} // namespace

int main(int Count, char **Words) {
  CaseSpace Space = input::defaultSpace();
  uint64_t NumCases = 0;
  if (Count != 6 || !to_integer(Words[3], Space.Shape.Size) ||
      !to_integer(Words[4], Space.Seed) || !to_integer(Words[5], NumCases)) {
    errs() << "usage: rafuzz-baseline TARGET ALLOCATOR SIZE SEED CASES\n";
    return 2;
  }
  Space.Targets = {Words[1]};
  Space.Allocators = {Words[2]};

  // A case that crashes LLVM is left out, and a new child goes on after it.
  Shared<Progress> Done;
  while (Done->NextCase < NumCases) {
    uint64_t Before = Done->NextCase;
    Error Death = callContained({}, [&] {
                    timeCases(Space, NumCases, *Done);
                    return std::string();
                  }).takeError();
    if (Done->NextCase == Before)
      Check(std::move(Death));
    else
      consumeError(std::move(Death));
  }
  rusage Used = {};
  getrusage(RUSAGE_CHILDREN, &Used);
  outs() << format("%.3f %ld\n",
                   1000.0 * Done->Ticks / CLOCKS_PER_SEC / Done->Timed,
                   Used.ru_maxrss / 1024);
  return 0;
}
