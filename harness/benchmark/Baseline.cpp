// Prints the CPU seconds and the megabytes that LLVM's passes alone take on a
// campaign's cases: no probes, no oracles, and generation left out of the
// count.

#include "harness/cases/CaseMaker.h"
#include "harness/pipeline/PipelineCache.h"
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
  std::clock_t Ticks = 0;
};

struct Unconcerned : PipelineObserver {
  bool observe(Position, const MachineFunction &, const VirtRegMap *) override {
    return true;
  }
  void onError(StringRef) override {}
};

const ExitOnError Check("rafuzz-baseline: ");

void timeCases(const CaseSpace &Space, uint64_t NumCases, Progress &Done) {
  auto Maker = Check(CaseMaker::create(Space.Targets.front(), {}));
  PipelineCache Pipelines(Maker->machine(), Maker->module(),
                          Pipeline::Use::Unobserved);
  Unconcerned Nobody;
  while (Done.NextCase < NumCases) {
    restartClock();
    Case C = Space[Done.NextCase++];
    std::unique_ptr<MachineFunction> MF = Maker->build(C);
    LlcFlags Flags = Maker->flagsFor(C, MF->getRegInfo().isSSA());
    Check(Pipelines.use(Flags, [&](Pipeline &Passes) {
      Passes.machineInfo().insertFunction(Maker->function(), std::move(MF));
      std::clock_t Start = std::clock();
      Passes.run(Maker->function(), Nobody);
      Done.Ticks += std::clock() - Start;
    }));
  }
}

} // namespace

int main(int Count, char **Words) {
  CaseSpace Space;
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
  outs() << format("%.3f %ld\n", double(Done->Ticks) / CLOCKS_PER_SEC,
                   Used.ru_maxrss / 1024);
  return 0;
}
