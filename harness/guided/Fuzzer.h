// What libFuzzer drives, in a fuzz target and in a guided campaign's workers.

#ifndef RAFUZZ_HARNESS_GUIDED_FUZZER_H
#define RAFUZZ_HARNESS_GUIDED_FUZZER_H

#include "harness/campaign/CaseRunner.h"
#include "harness/guided/Mutator.h"

namespace rafuzz {

/// One lives at a time, and libFuzzer's mutator and crossover draw on its
/// space.
class Fuzzer {
public:
  Fuzzer(CaseSpace Space, Limits OfChild, input::Turns IsDue = {});
  Fuzzer(const Fuzzer &) = delete;
  Fuzzer &operator=(const Fuzzer &) = delete;
  ~Fuzzer();

  const CaseSpace &space() const { return Space; }

  std::vector<uint8_t> mutate(llvm::ArrayRef<uint8_t> Bytes,
                              llvm::ArrayRef<uint8_t> Other, unsigned Seed);

  /// Runs \p C as a campaign does, and fills libFuzzer's extra counters. A
  /// crash of LLVM is an outcome like any other, and leaks a pipeline. So is a
  /// hang, if there is a \p Limit.
  llvm::Expected<CaseResult> run(const Case &C,
                                 std::chrono::milliseconds Limit = {});

  CaseRunner &runner() { return Runner; }

private:
  CaseSpace Space;
  Limits OfChild;
  input::Turns IsDue;
  CaseRunner Runner;
  uint64_t NumMutations = 0, Block = 0;
};

} // namespace rafuzz

#endif
