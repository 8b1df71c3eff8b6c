// The entry points of a libFuzzer target.

#include "harness/campaign/CaseSuspect.h"
#include "harness/cases/FuzzerInput.h"
#include "harness/guided/Fuzzer.h"
#include "reports/Suppressions.h"

namespace rafuzz {
/// A target or a described pass.
extern const char *const FuzzTargetName;
} // namespace rafuzz

using namespace llvm;
using namespace rafuzz;

static const ExitOnError Check("rafuzz: error: ", 2);
/// Within the time that ClusterFuzz gives an input. A sanitizer needs terabytes
/// of address space.
static constexpr Limits LimitsOfRetry = {.CPUSeconds = 5, .Megabytes = 0};

// Never destroyed: libFuzzer exits from wherever it is.
static Fuzzer *Engine = nullptr;
static Suppressions Known;

extern "C" int LLVMFuzzerInitialize(int *, char ***) {
  Engine = new Fuzzer(input::spaceOf(FuzzTargetName));
  if (const char *Path = getenv("RAFUZZ_SUPPRESSIONS"))
    Known = Check(Suppressions::read(Path));
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  Case C = input::decode({Data, Size}, Engine->space());
  Outcome O = Check(Engine->run(C)).What;
  if (!isFinding(O.Result) && !O.IsOracleFault)
    return 0;
  if (CaseSuspect Failed(C, Engine->runner()); !Known.covers(O)) {
    Triage By{{.Bounds = LimitsOfRetry}};
    Outcome Root = O;
    Failed.traceToCoalescer(By.Tested, Root);
    O.Excused = By.recognize(Failed, Root);
  }
  if (Known.covers(O))
    return -1; // Keeps it out of the corpus.
  printAbortMessage(errs(), O);
  abort();
}
