#include "oracles/Solver.h"

#include "llvm/ADT/STLExtras.h"

#include <map>
#include <z3++.h>

using namespace llvm;

namespace rafuzz::solver {

/// Z3's own count of work, so that an answer does not depend on the machine.
static constexpr unsigned SearchLimit = 2'000'000;

static z3::expr resized(const z3::expr &Value, unsigned Width) {
  unsigned Now = Value.get_sort().bv_size();
  return Now >= Width ? Value.extract(Width - 1, 0)
                      : z3::zext(Value, Width - Now);
}

static z3::expr encode(z3::context &Context, const Term &T, unsigned Number,
                       const std::map<unsigned, z3::expr> &Encoded) {
  auto Raw = [&](unsigned Index) { return Encoded.at(T.Inputs[Index]); };
  auto In = [&](unsigned Index) { return resized(Raw(Index), T.Width); };
  auto Right = [&] { return resized(Raw(1), Raw(0).get_sort().bv_size()); };
  auto Bit = [&](const z3::expr &Test) {
    return z3::ite(Test, Context.bv_val(1, T.Width),
                   Context.bv_val(0, T.Width));
  };
  switch (T.Kind) {
  case Term::Unknown:
    break;
  case Term::Constant:
    return Context.bv_val(T.Value, T.Width);
  case Term::Resize:
    return In(0);
  case Term::Not:
    return ~In(0);
  case Term::And:
    return In(0) & In(1);
  case Term::Or:
    return In(0) | In(1);
  case Term::Xor:
    return In(0) ^ In(1);
  case Term::Add:
    return In(0) + In(1);
  case Term::Subtract:
    return In(0) - In(1);
  case Term::Select:
    return z3::ite(Raw(0) != 0, In(1), In(2));
  case Term::Equal:
    return Bit(Raw(0) == Right());
  case Term::Above:
    return Bit(z3::ugt(Raw(0), Right()));
  case Term::AboveOrEqual:
    return Bit(z3::uge(Raw(0), Right()));
  case Term::Greater:
    return Bit(Raw(0) > Right());
  case Term::GreaterOrEqual:
    return Bit(Raw(0) >= Right());
  }
  return Context.constant(Context.int_symbol(int(Number)),
                          Context.bv_sort(T.Width));
}

Answer::KindType decide(ArrayRef<Term> Terms, ArrayRef<unsigned> Conditions) {
  // A context takes longer to create than most problems take to solve.
  thread_local z3::context Context;
  BitVector IsNeeded(Terms.size());
  for (unsigned Number : Conditions)
    IsNeeded.set(Number);
  for (int At = IsNeeded.find_last(); At >= 0; At = IsNeeded.find_prev(At))
    for (unsigned Input : Terms[At].Inputs)
      IsNeeded.set(Input);
  std::map<unsigned, z3::expr> Encoded;
  for (unsigned Number : IsNeeded.set_bits())
    Encoded.emplace(Number, encode(Context, Terms[Number], Number, Encoded));

  z3::solver Solver(Context, z3::solver::simple());
  Solver.set("rlimit", SearchLimit);
  for (unsigned Number : Conditions)
    Solver.add(Encoded.at(Number) != 0);
  z3::check_result Result = Solver.check();
  return Result == z3::sat     ? Answer::Satisfiable
         : Result == z3::unsat ? Answer::Unsatisfiable
                               : Answer::Undecided;
}

} // namespace rafuzz::solver
