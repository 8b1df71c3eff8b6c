#include "harness/guided/GuidedWorker.h"

#include "harness/guided/Fuzzer.h"
#include "harness/guided/Mutator.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerRunDriver(int *, char ***,
                                   int (*)(const uint8_t *, size_t));

namespace rafuzz {
namespace {

/// Each crash leaks memory, and may damage it. A fresh worker must first run
/// the whole corpus again, so one retires later than in a plain campaign.
constexpr unsigned CrashesInALife = 200;
constexpr unsigned CasesInALife = 200'000;

class GuidedWorker {
public:
  GuidedWorker(const CampaignOptions &Options, SharedProgress &Shared)
      : Options(Options), Shared(Shared),
        Engine(Options.Space, Options.Check.Bounds,
               [&Shared](unsigned Pairing) {
                 return Shared.Shares.isDue(Pairing);
               }) {}

  int test(ArrayRef<uint8_t> Input) {
    if (Shared.IsOver || NumCrashes >= CrashesInALife ||
        NumCases++ >= CasesInALife ||
        Shared.NextCase++ >= Options.Cases.value_or(UINT64_MAX))
      endChild(Error::success());
    noteInput(Input);
    auto Began = std::chrono::steady_clock::now();
    Case C = input::decode(Input, Options.Space);
    unsigned Pairing = Options.Space.pairingOf(C);
    setTimeLimit(Options.checkFor(C).Bounds.CPUSeconds);
    Expected<CaseResult> Result = Engine.run(C);
    if (!Result)
      endChild(Result.takeError());
    noteStage(Stage::Judging);
    TriageInProgress Pending(Shared, *Result);
    examine(Options.triage(), Engine.runner(), C, *Result);
    const Outcome &O = Result->What;
    if (Result->hasLeaked())
      NumCrashes += Result->HasLeakedMuch ? CrashesInALife : 1;
    Shared.Shares.chargeForLimit(Pairing, O,
                                 Shared.Shares.chargeSince(Pairing, Began));
    reportCase(Shared, Pairing, *Result,
               {.Input = O.isCorrect() ? "" : toHex(Input)});
    // Keeping a failure would only breed more of it.
    return O.isCorrect() ? 0 : -1;
  }

private:
  const CampaignOptions &Options;
  SharedProgress &Shared;
  Fuzzer Engine;
  unsigned NumCases = 0;
  unsigned NumCrashes = 0;
};

} // namespace

Error workGuided(const CampaignOptions &Options, SharedProgress &Shared) {
  SmallString<128> Corpus(Options.Folder + "/corpus");
  if (std::error_code Problem = sys::fs::make_absolute(Corpus))
    return createFileError(Corpus, Problem);
  if (Error E = makeFolder(Corpus))
    return E;

  size_t MaxSize = std::min(input::maxSize(Options.Space), Activity::MaxInput);
  uint32_t Seed = Options.Space.Seed + ++Shared.NumWorkers * 0x9E3779B9;
  // The process pool keeps watch over crashes, time and memory. If counts were
  // features, most inputs would be new, and their upkeep would take half of the
  // time. At a greater depth, libFuzzer would mutate fresh inputs that reached
  // nothing.
  std::vector<std::string> Words = {"rafuzz",
                                    Corpus.str().str(),
                                    "-seed=" + utostr(Seed >> 1 | 1),
                                    "-max_len=" + utostr(MaxSize),
                                    "-len_control=0",
                                    "-use_counters=0",
                                    "-mutate_depth=1",
                                    "-entropic_scale_per_exec_time=1",
                                    "-verbosity=0",
                                    "-timeout=0",
                                    "-rss_limit_mb=0",
                                    "-report_slow_units=100000",
                                    "-artifact_prefix=" + Corpus.str().str() +
                                        "/../"};
  for (StringRef Signal : {"segv", "bus", "abrt", "ill", "trap", "fpe"})
    Words.push_back("-handle_" + Signal.str() + "=0");
  std::vector<char *> Pointers;
  Pointers.reserve(Words.size());
  for (std::string &Word : Words)
    Pointers.push_back(Word.data());

  static GuidedWorker Worker(Options, Shared);
  int Count = int(Pointers.size());
  char **Values = Pointers.data();
  LLVMFuzzerRunDriver(&Count, &Values, [](const uint8_t *Data, size_t Size) {
    return Worker.test({Data, Size});
  });
  return Error::success();
}

} // namespace rafuzz
