// Reduces a campaign's findings beside its workers. A finding is stored first
// as it was generated, and swapped in one step for its reduced form.

#ifndef RAFUZZ_HARNESS_REDUCE_REDUCTIONQUEUE_H
#define RAFUZZ_HARNESS_REDUCE_REDUCTIONQUEUE_H

#include "harness/reduce/Reducer.h"
#include "reports/FindingStore.h"

namespace rafuzz {

class ReductionQueue {
public:
  /// \p Given are the campaign's own llc flags.
  ReductionQueue(FindingStore Store, CheckOptions Check, LlcFlags Given)
      : Store(std::move(Store)), Check(std::move(Check)),
        Given(std::move(Given)) {}

  /// \p F is in the store. It supersedes an earlier one with its signature.
  void add(Finding F);
  /// Keeps \p Jobs reductions going, and stores those that have ended.
  llvm::Error advance(unsigned Jobs, std::chrono::milliseconds Patience);
  /// Goes on for a few seconds unless interrupted, then stores what there is.
  llvm::Error finish(unsigned Jobs);

private:
  using Clock = std::chrono::steady_clock;

  struct Entry {
    Finding Unreduced;
    std::unique_ptr<Reducer> Work;
    Clock::time_point Deadline;
  };

  void start(Entry &Next) const;
  llvm::Error store(const Entry &Done) const;

  FindingStore Store;
  CheckOptions Check;
  LlcFlags Given;
  std::list<Entry> Entries;
};

} // namespace rafuzz

#endif
