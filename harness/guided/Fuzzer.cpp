#include "harness/guided/Fuzzer.h"

#include "harness/campaign/CaseSuspect.h"
#include "harness/guided/Features.h"

using namespace llvm;

namespace rafuzz {

static Fuzzer *Active = nullptr;
static constexpr unsigned MutationsInABlock = 512;

// libFuzzer finds this by its section, and clears it before each input.
alignas(64) __attribute__((used, retain,
                           section("__libfuzzer_extra_counters"))) static std::
    array<uint8_t, 1 << 15> ExtraCounters;

Fuzzer::Fuzzer(CaseSpace Space, Limits OfChild, input::Turns IsDue)
    : Space(std::move(Space)), OfChild(OfChild), IsDue(std::move(IsDue)) {
  Active = this;
  Runner.watchPasses([Features = FeatureCounter(ExtraCounters)](
                         const Sight &Now) mutable {
    Features.observe(Now.IsFirst ? StringRef() : Now.Plan.Passes[Now.At - 1],
                     Now.Subject, Now.Assignment);
  });
}

Fuzzer::~Fuzzer() { Active = nullptr; }

std::vector<uint8_t> Fuzzer::mutate(ArrayRef<uint8_t> Bytes,
                                    ArrayRef<uint8_t> Other, unsigned Seed) {
  if (NumMutations++ % MutationsInABlock == 0)
    Block = Seed;
  return input::mutate(Bytes, Other, Space, {Seed, Block}, IsDue);
}

Expected<CaseResult> Fuzzer::run(const Case &C,
                                 std::chrono::milliseconds Limit) {
  if (!C.allFlags().has("verify-coalescing"))
    return Runner.runRecovering(C, Catch::Everything, Limit);
  // No process recovers from an abort of LLVM's verifier.
  Outcome Verified =
      CaseSuspect(C, Runner).askCoalescersVerifier({.Bounds = OfChild});
  if (CaseSuspect::isDamageByCoalescer(Verified))
    return CaseResult{std::move(Verified)};
  Amendment Unverified;
  Unverified.Dropped.set("verify-coalescing", "");
  Expected<CaseResult> Result =
      Runner.runRecovering(amended(C, Unverified), Catch::Everything, Limit);
  // What the child makes of its own limits is no finding, and no proof either.
  if (Result && Result->What.isCorrect() && !Verified.isCorrect())
    static_cast<Judgement &>(Result->What) =
        Judgement::unknown("-verify-coalescing gave no answer");
  return Result;
}

static size_t deliver(ArrayRef<uint8_t> Bytes, uint8_t *To, size_t Room) {
  return copy(Bytes.take_front(Room), To) - To;
}

} // namespace rafuzz

using namespace rafuzz;

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size,
                                          size_t Room, unsigned Seed) {
  return deliver(Active->mutate({Data, Size}, {}, Seed), Data, Room);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *First,
                                            size_t FirstSize,
                                            const uint8_t *Second,
                                            size_t SecondSize, uint8_t *Out,
                                            size_t Room, unsigned Seed) {
  return deliver(Active->mutate({First, FirstSize}, {Second, SecondSize}, Seed),
                 Out, Room);
}
