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
  Engine = new Fuzzer(input::spaceOf(FuzzTargetName), LimitsOfRetry);
  if (const char *Path = getenv("RAFUZZ_SUPPRESSIONS"))
    Known = Check(Suppressions::read(Path));
  return 0;
}

/// Whether the list covers \p O, which may become the failure behind it.
static bool isKnown(const Case &C, Outcome &O) {
  if (Known.covers(O))
    return true;
  CaseSuspect Failed(C, Engine->runner());
  Triage By{{.Bounds = LimitsOfRetry}};
  Failed.traceToCoalescer(By.Tested, O);
  O.Excused = By.recognize(Failed, O);
  return Known.covers(O);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  constexpr int KeepOutOfCorpus = -1;
  Case C = input::decode({Data, Size}, Engine->space());
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  // With a sanitizer, a sound run of those outlasts ClusterFuzz's patience.
  if (C.isSlow())
    return KeepOutOfCorpus;
#endif
  // Only libFuzzer's own limit makes a hang a finding.
  std::chrono::seconds Limit(C.limitsFor(LimitsOfRetry).CPUSeconds);
  for (std::chrono::seconds Each : {Limit, std::chrono::seconds()}) {
    Outcome O = Check(Engine->run(C, Each)).What;
    if (!isFinding(O.Result) && !O.IsOracleFault)
      return 0;
    if (isKnown(C, O))
      return KeepOutOfCorpus;
    if (O.Result != Verdict::Hang) {
      printAbortMessage(errs(), O);
      abort();
    }
  }
  return 0;
}
