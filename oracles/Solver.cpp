#include "oracles/Solver.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

#include <map>
#include <z3++.h>

using namespace llvm;

namespace rafuzz::solver {
namespace {

/// Z3's own count of work, so that an answer does not depend on the machine.
constexpr unsigned ResourceLimit = 20'000'000;

class Encoding {
public:
  Encoding(z3::context &Context, z3::solver &Solver,
           ArrayRef<std::vector<Placement>> Choices)
      : Context(Context), Solver(Solver), Choices(Choices) {}

  z3::expr encode(const Constraint &Each) {
    if (Each.Kind == Constraint::Allowed)
      return isAmong(variable(Each.First.Variable).Register, *Each.Registers);
    z3::expr SameContainer = container(Each.First) == container(Each.Second);
    z3::expr First = bytes(Each.First), Second = bytes(Each.Second);
    if (Each.Kind == Constraint::Same)
      return SameContainer && ((First & Second) != 0).simplify();
    return !SameContainer || ((First & Second) == 0).simplify();
  }

private:
  struct Variable {
    z3::expr Register;
    std::vector<z3::expr> Containers, Shifts;
  };

  z3::expr fresh(const z3::sort &Sort) {
    return Context.constant(Context.int_symbol(Symbols++), Sort);
  }

  const Variable &variable(uint32_t Id) {
    if (auto Known = Variables.find(Id); Known != Variables.end())
      return Known->second;
    Variable New{fresh(Context.int_sort()), {}, {}};
    ArrayRef<Placement> Options = Choices[Id];
    size_t Members = Options.empty() ? 0 : Options.front().Members.size();
    for (size_t Member = 0; Member < Members; ++Member) {
      uint32_t Shift = Options.front().Members[Member].Shift;
      bool IsUniform = all_of(Options, [&](const Placement &Each) {
        return Each.Members[Member].Shift == Shift;
      });
      New.Containers.push_back(fresh(Context.int_sort()));
      New.Shifts.push_back(IsUniform ? Context.bv_val(Shift, 64)
                                     : fresh(Context.bv_sort(64)));
    }
    z3::expr_vector Any(Context);
    for (const Placement &Each : Options) {
      z3::expr Chosen = New.Register == int(Each.Register);
      for (auto [Member, At] : enumerate(Each.Members))
        Chosen = Chosen && New.Containers[Member] == int(At.Container) &&
                 New.Shifts[Member] == int(At.Shift);
      Any.push_back(Chosen);
    }
    Solver.add(z3::mk_or(Any));
    return Variables.emplace(Id, std::move(New)).first->second;
  }

  z3::expr container(const Lanes &Of) {
    return variable(Of.Variable).Containers[Of.Member];
  }
  z3::expr bytes(const Lanes &Of) {
    return z3::shl(Context.bv_val(Of.Bytes, 64),
                   variable(Of.Variable).Shifts[Of.Member]);
  }

  z3::expr isAmong(const z3::expr &Register, const BitVector &Set) {
    z3::expr_vector Runs(Context);
    for (int Begin = Set.find_first(); Begin >= 0;) {
      int End = Set.find_next_unset(Begin);
      Runs.push_back(Register >= Begin &&
                     Register < (End < 0 ? int(Set.size()) : End));
      Begin = End < 0 ? -1 : Set.find_next(End);
    }
    return z3::mk_or(Runs);
  }

  z3::context &Context;
  z3::solver &Solver;
  ArrayRef<std::vector<Placement>> Choices;
  std::map<uint32_t, Variable> Variables;
  int Symbols = 0;
};

} // namespace

Answer solve(ArrayRef<std::vector<Placement>> Choices,
             ArrayRef<Constraint> Constraints) {
  // A context takes longer to create than most problems take to solve.
  static z3::context &Context = *new z3::context;
  z3::solver Solver(Context, z3::solver::simple());
  Solver.set("rlimit", ResourceLimit);
  Encoding Terms(Context, Solver, Choices);

  z3::expr_vector Assumptions(Context);
  DenseMap<unsigned, size_t> IndexOf;
  for (auto [Index, Each] : enumerate(Constraints)) {
    z3::expr Holds =
        Context.constant(Context.int_symbol(int(Index)), Context.bool_sort());
    Solver.add(z3::implies(Holds, Terms.encode(Each)));
    Assumptions.push_back(Holds);
    IndexOf[Holds.id()] = Index;
  }

  z3::check_result Result = Solver.check(Assumptions);
  if (Result != z3::unsat)
    return {Result == z3::sat ? Answer::Satisfiable : Answer::Undecided, {}};
  Answer Found{Answer::Unsatisfiable, {}};
  for (const z3::expr &Holds : Solver.unsat_core())
    Found.Core.push_back(IndexOf.lookup(Holds.id()));
  sort(Found.Core);
  return Found;
}

} // namespace rafuzz::solver
