// Holds the static oracles' verdict on a case against what running it shows.

#ifndef RAFUZZ_HARNESS_EXECUTION_EXECUTIONJUDGE_H
#define RAFUZZ_HARNESS_EXECUTION_EXECUTIONJUDGE_H

#include "harness/cases/CaseMaker.h"
#include "harness/execution/Snapshots.h"
#include "oracles/execution/RealMachine.h"

namespace rafuzz {

struct ExecutionReport {
  bool WasInterpreted = false;
  bool WasRun = false;
  /// Why either did not happen, though it was asked for.
  std::string Obstacle;
};

class ExecutionJudge {
public:
  /// Gives a `wrong` outcome its witness. Turns a `correct` one that computes
  /// something else into an internal error.
  void interpret(const Snapshots &Taken, Outcome &O, ExecutionReport &Report);

  /// The same with the final machine code of \p C, beside that of \p Control:
  /// the same function under an allocator that the static oracles pass.
  llvm::Error runForReal(CaseMaker &Maker, const Case &C, const Case &Control,
                         Outcome &O, ExecutionReport &Report);

  /// Why the code of \p Maker's target cannot run here, if it cannot.
  llvm::StringRef obstacleToRunning(CaseMaker &Maker);

private:
  struct Site {
    std::unique_ptr<exec::RealMachine> Machine;
    std::string Obstacle;
  };
  Site &siteFor(CaseMaker &Maker);

  /// By triple.
  llvm::StringMap<Site> Sites;
  /// By signature, how often Z3 was asked for a witness.
  llvm::StringMap<unsigned> Searches;
};

} // namespace rafuzz

#endif
