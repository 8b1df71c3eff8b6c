// A packaged LLVM has no coverage instrumentation. What its passes did to a
// function guides libFuzzer instead.

#ifndef RAFUZZ_HARNESS_GUIDED_FEATURES_H
#define RAFUZZ_HARNESS_GUIDED_FEATURES_H

#include "oracles/passes/PassOracle.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace rafuzz {

class FeatureCounter {
public:
  explicit FeatureCounter(llvm::MutableArrayRef<uint8_t> Counters)
      : Counters(Counters) {}

  /// Call between the passes of one function. \p Pass has just run, and is
  /// empty at the start.
  void observe(llvm::StringRef Pass, const PassSubject &Subject,
               const llvm::VirtRegMap *Assignment);

private:
  void count(std::initializer_list<uint64_t> Feature, unsigned Times = 1);
  void countChanges(uint64_t Where, const llvm::MachineFunction &MF,
                    bool IsWatched);
  void countBlocks(uint64_t Where, const llvm::Function &F);
  void countHints(uint64_t Where, const Listing &Emitted);
  void countRanges(uint64_t Where, const llvm::MachineFunction &MF,
                   const llvm::VirtRegMap &Assignment);

  llvm::MutableArrayRef<uint8_t> Counters;
  /// How many instructions of each shape the function had after the last pass.
  std::vector<std::pair<uint64_t, int>> Shapes;
};

} // namespace rafuzz

#endif
