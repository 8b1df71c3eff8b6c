// Shrinks a failing input in a child process, which reports each improvement.
// It can be abandoned at any moment. docs/reducing.md describes the method.

#ifndef RAFUZZ_HARNESS_REDUCE_REDUCER_H
#define RAFUZZ_HARNESS_REDUCE_REDUCER_H

#include "harness/reduce/Goal.h"

namespace rafuzz {

struct Reduced {
  /// Its first line is the llc command.
  std::string Text;
  bool IsMIR = true;
  /// What \p Text shows.
  Outcome What;
  /// In the first candidate of its language, and in \p Text.
  uint64_t InstructionsBefore = 0;
  uint64_t Instructions = 0;
};

llvm::json::Value toJSON(const Reduced &R);
bool fromJSON(const llvm::json::Value &Value, Reduced &R, llvm::json::Path P);

class Reducer {
public:
  /// \p Start shows the failure of \p Aim. \p OnBetter is called from wait().
  Reducer(const Candidate &Start, Goal Aim,
          std::function<void(const Reduced &)> OnBetter = nullptr);

  /// Takes in what the child has found, waiting at most for \p Patience.
  void wait(std::chrono::milliseconds Patience);
  bool isRunning() const { return Pool && Pool->size(); }
  /// Empty until something is confirmed.
  const std::optional<Reduced> &best() const { return Best; }
  /// The same among those that are IR.
  const std::optional<Reduced> &bestIR() const { return BestIR; }
  /// Why it ended before it was done, if it did.
  const std::string &problem() const { return Problem; }

private:
  /// If a candidate kills it, another starts over and forks for each.
  void startChild();
  void onSmaller(Reduced Smaller);

  Candidate Start;
  Goal Aim;
  uint64_t SizeToBeat = UINT_MAX;

  std::function<void(const Reduced &)> OnBetter;
  std::optional<Reduced> Best, BestIR;
  std::string Problem;
  std::optional<ProcessPool> Pool;
};

} // namespace rafuzz

#endif
