// Gives the same neutral problems to several allocators, and keeps for each its
// failures and the small function on which it is furthest from the optimum.

#ifndef RAFUZZ_HARNESS_COMPARE_RANKER_H
#define RAFUZZ_HARNESS_COMPARE_RANKER_H

#include "harness/cases/ProblemCase.h"
#include "harness/problem/Allocator.h"
#include "reports/Ranking.h"

namespace rafuzz {

struct RankOptions {
  /// Each answers problems, and has a name of its own.
  std::vector<std::shared_ptr<const Compiler>> Allocators;
  /// Has one pairing for each target.
  CaseSpace Space;
  /// For each target.
  uint64_t Functions = 0;
  Limits Bounds;
  unsigned Jobs = 1;
  /// It exists.
  std::string Folder;
  bool Reduces = true;
  /// Several times a second, with the functions that are done.
  std::function<void(uint64_t)> OnProgress;
};

/// SIGINT ends it early, with what it has.
llvm::Expected<Ranking> rank(const RankOptions &Options);

} // namespace rafuzz

#endif
