#include "oracles/Solver.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <z3++.h>

using namespace llvm;

namespace rafuzz::solver {

std::optional<double> leastCost(const Choices &Problem) {
  // Z3's own count of work, so that an answer does not depend on the machine.
  constexpr int Effort = 20'000'000;
  // It takes whole numbers.
  constexpr double Scale = 1 << 20;
  z3::context Context;
  Context.set("rlimit", Effort);
  z3::optimize Search(Context);
  auto Term = [&](int Literal) {
    z3::expr Variable = Context.constant(Context.int_symbol(std::abs(Literal)),
                                         Context.bool_sort());
    return Literal < 0 ? !Variable : Variable;
  };
  auto Terms = [&](ArrayRef<int> Literals) {
    z3::expr_vector All(Context);
    for (int Each : Literals)
      All.push_back(Term(Each));
    return All;
  };
  for (const Choices::Literals &Each : Problem.AnyOf)
    Search.add(z3::mk_or(Terms(Each)));
  for (const auto &[Literals, Most] : Problem.AtMost)
    Search.add(z3::atmost(Terms(Literals), Most));
  for (auto [Literal, Cost] : Problem.Costs)
    Search.add_soft(!Term(Literal),
                    std::to_string(std::llround(Cost * Scale)).c_str());
  try {
    if (Search.check() != z3::sat)
      return std::nullopt;
  } catch (const z3::exception &) {
    // That is how it tells, at times, that the effort is used up.
    return std::nullopt;
  }
  z3::model Best = Search.get_model();
  double Sum = 0;
  for (auto [Literal, Cost] : Problem.Costs)
    Sum += Best.eval(Term(Literal), /*model_completion=*/true).is_true() ? Cost
                                                                         : 0;
  return Sum;
}

} // namespace rafuzz::solver
