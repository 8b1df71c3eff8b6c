// The entry points of a libFuzzer target.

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
  Outcome O =
      Check(Engine->run(input::decode({Data, Size}, Engine->space()))).What;
  if (!isFinding(O.Result) && !O.IsOracleFault)
    return 0;
  if (Known.covers(O))
    return -1; // Keeps it out of the corpus.
  printAbortMessage(errs(), O);
  abort();
}
