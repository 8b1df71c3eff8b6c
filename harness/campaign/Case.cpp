#include "harness/campaign/Case.h"

namespace rafuzz {

// Each of these costs several times as much as the rest of a case.
static constexpr unsigned WholeSpanPeriod = 8;
static constexpr unsigned SolverPeriod = 256;
// Odd, so that the sample has both lengths of span.
static constexpr unsigned InterpreterPeriod = 15;

Case CaseSpace::operator[](uint64_t Number) const {
  uint64_t Function = functionOf(Number);
  return {targetOf(laneOf(Number)),
          allocatorOf(laneOf(Number)),
          caseBytes(Seed, Function, Shape),
          Shape,
          Flags,
          Function % WholeSpanPeriod == 0 || Executes == Execution::Real,
          AlwaysSolve || Function % SolverPeriod == 1,
          Function % InterpreterPeriod
              ? Executes
              : std::max(Executes, Execution::Interpret)};
}

} // namespace rafuzz
