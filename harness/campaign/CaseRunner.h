// Generates, compiles and judges cases from this process. Target machines and
// pipelines are built once and serve every later case.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_CASERUNNER_H
#define RAFUZZ_HARNESS_CAMPAIGN_CASERUNNER_H

#include "harness/campaign/Variation.h"
#include "harness/cases/CaseMaker.h"
#include "harness/execution/ExecutionJudge.h"
#include "harness/judge/Checker.h"
#include "harness/process/Recovery.h"

#include "llvm/ADT/StringMap.h"

namespace rafuzz {

struct CaseResult {
  Outcome What;
  bool HasSpilled = false;
  ExecutionReport Executed = {};
  /// If not, this is the result of a plainer case.
  bool IsAsDrawn = true;
  Variation Varied = {};
  bool IsFromIR = false;
  /// What LLVM failed with before it came to allocate a case from IR. That is
  /// no fault of an allocator, and the case is counted apart.
  std::string EarlyFailure = {};
  /// It was cut short with so much memory that later cases would lack it.
  bool HasLeakedMuch = false;

  /// Whether the case may have been cut short, and left its memory behind.
  bool hasLeaked() const {
    return What.Result == Verdict::Crash || What.IsOracleFault ||
           !EarlyFailure.empty();
  }
};

/// Only the outcome and the variation.
llvm::json::Value toJSON(const CaseResult &Result);
bool fromJSON(const llvm::json::Value &Value, CaseResult &Result,
              llvm::json::Path P);

/// For a case that was cut short by \p Death while a process did \p Last. Fails
/// if no case is to blame.
llvm::Expected<CaseResult> resultOfDeath(const Case &C, Outcome Death,
                                         const Activity &Last);

class CaseRunner {
public:
  explicit CaseRunner(CheckOptions Check = {}) : Check(std::move(Check)) {}

  /// One result for each case. Those with the same flags share a run of the
  /// compiler. Fails only for an unknown target or bad flags. A crash of a
  /// linked-in LLVM is a crash of this process.
  llvm::Expected<std::vector<CaseResult>> run(llvm::ArrayRef<Case> Cases);
  /// The same, but a crash or a hang costs only its case, and the results have
  /// only their outcomes and variations.
  llvm::Expected<std::vector<CaseResult>>
  runContained(llvm::ArrayRef<Case> Cases);
  /// The same for one case, and a crash of the kind \p What costs only a leaked
  /// pipeline. So does a hang, if there is a \p Limit.
  llvm::Expected<CaseResult>
  runRecovering(const Case &C, Catch What,
                std::chrono::milliseconds Limit = {});

  size_t numPipelines() { return PipelineCache::sizeOf(caches()); }

  llvm::Expected<CaseMaker &> makerFor(const Case &C);
  /// For the cases from now on.
  void use(CheckOptions Other) { Check = std::move(Other); }

  /// Has \p Watch see each function between the passes of its first look.
  using Watcher = std::function<void(const Sight &)>;
  void watchPasses(Watcher Watch) { this->Watch = std::move(Watch); }

private:
  struct Bench {
    std::unique_ptr<CaseMaker> Maker;
    std::optional<PipelineCache> Pipelines;
  };
  class Group;

  std::vector<PipelineCache *> caches();
  llvm::Expected<Bench &> benchFor(const Case &C);
  llvm::Expected<std::vector<CaseResult>> runGroup(Group &Cases);
  /// Leaves the results of the other cases alone.
  llvm::Error runFromMIR(llvm::ArrayRef<Case> Cases,
                         llvm::MutableArrayRef<CaseResult> Results);
  llvm::Error execute(const Case &C, Snapshots &Taken, CaseResult &Result);

  CheckOptions Check;
  llvm::StringMap<Bench> Benches;
  ExecutionJudge Executor;
  Watcher Watch;
};

} // namespace rafuzz

#endif
