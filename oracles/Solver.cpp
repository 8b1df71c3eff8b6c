#include "oracles/Solver.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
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
    z3::expr Meet = bytesMeet(Each.First, Each.Second);
    z3::expr Overlap = Meet.is_true() ? SameContainer : SameContainer && Meet;
    return Each.Kind == Constraint::Same ? Overlap : !Overlap;
  }

private:
  struct Variable {
    z3::expr Register;
    std::vector<z3::expr> Containers, Shifts;
  };

  z3::expr fresh(const z3::sort &Sort) {
    return Context.constant(Context.int_symbol(Symbols++), Sort);
  }

  Variable constant(const Placement &Only) {
    Variable Known{Context.int_val(Only.Register), {}, {}};
    for (Seat At : Only.Members) {
      Known.Containers.push_back(Context.int_val(At.Container));
      Known.Shifts.push_back(Context.bv_val(At.Shift, 64));
    }
    return Known;
  }

  const Variable &variable(uint32_t Id) {
    if (auto Known = Variables.find(Id); Known != Variables.end())
      return Known->second;
    ArrayRef<Placement> Options = Choices[Id];
    if (Options.size() == 1)
      return Variables.emplace(Id, constant(Options.front())).first->second;
    Variable New{fresh(Context.int_sort()), {}, {}};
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

  z3::expr bytesMeet(const Lanes &A, const Lanes &B) {
    const z3::expr &ShiftA = variable(A.Variable).Shifts[A.Member];
    const z3::expr &ShiftB = variable(B.Variable).Shifts[B.Member];
    std::tuple Key(A.Bytes, ShiftA.id(), B.Bytes, ShiftB.id());
    if (auto Known = Meetings.find(Key); Known != Meetings.end())
      return Known->second;
    z3::expr Common = z3::shl(Context.bv_val(A.Bytes, 64), ShiftA) &
                      z3::shl(Context.bv_val(B.Bytes, 64), ShiftB);
    return Meetings.emplace(Key, (Common != 0).simplify()).first->second;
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
  std::map<std::tuple<uint64_t, unsigned, uint64_t, unsigned>, z3::expr>
      Meetings;
  int Symbols = 0;
};

} // namespace

Answer solve(ArrayRef<std::vector<Placement>> Choices,
             ArrayRef<Constraint> Constraints, bool WantsCore) {
  // A context takes longer to create than most problems take to solve.
  thread_local z3::context Context;
  z3::solver Solver(Context, z3::solver::simple());
  Solver.set("rlimit", ResourceLimit);
  Encoding Terms(Context, Solver, Choices);

  z3::expr_vector Assumptions(Context), Alive(Context);
  DenseSet<unsigned> Asserted;
  DenseMap<unsigned, size_t> IndexOf;
  for (auto [Index, Each] : enumerate(Constraints)) {
    // Z3 shares equal terms, and many constraints come to the same one.
    z3::expr Term = Terms.encode(Each);
    if (!Asserted.insert(Term.id()).second)
      continue;
    Alive.push_back(Term);
    if (!WantsCore) {
      Solver.add(Term);
      continue;
    }
    z3::expr Holds =
        Context.constant(Context.int_symbol(int(Index)), Context.bool_sort());
    Solver.add(z3::implies(Holds, Term));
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

std::string version() {
  unsigned Major = 0, Minor = 0, Patch = 0, Revision = 0;
  Z3_get_version(&Major, &Minor, &Patch, &Revision);
  return std::to_string(Major) + "." + std::to_string(Minor) + "." +
         std::to_string(Patch);
}

} // namespace rafuzz::solver
