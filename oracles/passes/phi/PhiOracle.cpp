// `correct` takes a proof, and `wrong` a feasible path. Paths.h has the
// property.

#include "oracles/passes/PassOracle.h"
#include "oracles/passes/phi/Paths.h"

using namespace llvm;

namespace rafuzz::phi {
namespace {

Graph liftSubject(const PassSubject &Subject, Detail Level) {
  return Subject.Code ? lift(*Subject.Code, Level) : lift(Subject.IR, Level);
}

class PhiOracle final : public PassOracle {
public:
  PhiOracle(const PassSubject &Subject, Detail Level, SolverUse Solver)
      : Before(liftSubject(Subject, Level)), Level(Level), Solver(Solver) {}

  Judgement judge(const PassSubject &Subject) const override {
    Graph After = liftSubject(Subject, Level);
    std::optional<Pairing> Both = Pairing::find(Before, After);
    if (!Both)
      return Judgement::unknown(
          "the original blocks are not found in the output");
    bool IsProved = prove(*Both);
    if (IsProved && Solver != SolverUse::Always)
      return Judgement::correct();
    std::optional<Judgement> Fault = refute(*Both);
    if (!Fault)
      return IsProved ? Judgement::correct() : Judgement::unknown(NotRefuted);
    if (IsProved)
      return {Verdict::Unknown,
              "the PHIs are proved right, and yet " + Fault->Cause,
              Fault->Remarks, /*IsOracleFault=*/true};
    if (Level == Detail::Brief)
      Fault->Remarks.clear();
    return blameIrreducibleLoop(std::move(*Fault));
  }

private:
  /// A pass that cannot cope with such a loop fails on it in every way.
  Judgement blameIrreducibleLoop(Judgement Fault) const {
    if (!Before.HasStableNames || isReducible(Before))
      return Fault;
    if (!Fault.Remarks.empty())
      Fault.Remarks.front().Text.insert(0, Fault.Cause + ": ");
    Fault.Cause = "a path changes in a function with an irreducible loop";
    return Fault;
  }

  Graph Before;
  Detail Level;
  SolverUse Solver;
};

} // namespace
} // namespace rafuzz::phi

std::unique_ptr<rafuzz::PassOracle>
rafuzz::createPhiOracle(const PassSubject &Before, Detail Level,
                        SolverUse Solver) {
  return std::make_unique<phi::PhiOracle>(Before, Level, Solver);
}
