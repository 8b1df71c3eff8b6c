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
  /// Goes on for so many \p Seconds unless interrupted, then stores what there
  /// is.
  llvm::Error finish(unsigned Jobs, double Seconds = 10);
  /// Each reduction may otherwise take a minute.
  void takeAllTheTime() { TimeForEach = std::chrono::hours(24); }
  /// Is told of each result, as it is stored, and of why it is not complete.
  std::function<void(const Finding &, llvm::StringRef Problem)> OnEnd;

private:
  using Clock = std::chrono::steady_clock;

  struct Entry {
    Finding Unreduced;
    std::unique_ptr<Reducer> Work;
    Clock::time_point Began;
  };

  void start(Entry &Next) const;
  llvm::Error store(const Entry &Done) const;

  FindingStore Store;
  CheckOptions Check;
  LlcFlags Given;
  /// Those without an excuse come first.
  std::list<Entry> Entries;
  Clock::duration TimeForEach = std::chrono::minutes(1);
  /// Until then, a finding with an excuse leaves the cores to the workers.
  Clock::time_point PauseEnd = {};
  bool IsFinishing = false;
};

} // namespace rafuzz

#endif
