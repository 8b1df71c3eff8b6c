// Generates, allocates and judges cases in this process. Target machines and
// pipelines are built once and serve every later case.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_CASERUNNER_H
#define RAFUZZ_HARNESS_CAMPAIGN_CASERUNNER_H

#include "harness/cases/CaseMaker.h"
#include "harness/execution/ExecutionJudge.h"
#include "harness/pipeline/SpanJudge.h"
#include "harness/process/Recovery.h"

#include "llvm/ADT/StringMap.h"

namespace rafuzz {

struct CaseResult {
  Outcome What;
  bool HasSpilled = false;
  ExecutionReport Executed = {};
};

class CaseRunner {
public:
  /// Fails only for an unknown target or bad flags. A crash in LLVM is a crash
  /// of this process.
  llvm::Expected<CaseResult> run(const Case &C);
  /// The same, but a crash of the kind \p What costs only a leaked pipeline.
  llvm::Expected<CaseResult> runRecovering(const Case &C, Catch What);

  /// Has \p Watch see each function between the passes of its first look.
  using Watcher =
      std::function<void(llvm::StringRef LatestPass, const PassSubject &,
                         const llvm::VirtRegMap *)>;
  void watchPasses(Watcher Watch) { this->Watch = std::move(Watch); }

private:
  struct Bench {
    std::unique_ptr<CaseMaker> Maker;
    /// By the flags that shape them.
    llvm::StringMap<std::unique_ptr<Pipeline>> Pipelines;
  };

  llvm::Expected<CaseResult> look(Bench &On, const Case &C, Look Depth,
                                  Snapshots *Taken = nullptr);
  llvm::Error execute(Bench &On, const Case &C, Snapshots &Taken,
                      CaseResult &Result);

  llvm::StringMap<Bench> Benches;
  ExecutionJudge Executor;
  Watcher Watch;
  std::unique_ptr<Pipeline> *InUse = nullptr;
};

} // namespace rafuzz

#endif
