// The program is forced along the path, with a term beside each byte that
// depends on the input. Addresses and abstract operations keep their concrete
// values, so a solution is only a candidate.

#include "oracles/execution/Steering.h"
#include "oracles/execution/Interpreter.h"

#include <z3++.h>

using namespace llvm;

namespace rafuzz::exec {
namespace {

/// Counted in Z3's own steps, so that the answer does not depend on the load.
constexpr unsigned SolverBudget = 200'000;
constexpr unsigned Attempts = 3;
constexpr uint64_t MaxSteps = 200'000;

class SymbolicRun {
public:
  SymbolicRun(z3::context &Context, const MicroProgram &Program,
              ArrayRef<uint8_t> Input)
      : Context(Context), Program(Program), Concrete(Program, Input),
        Terms(Program.StateBytes), Solver(Context, z3::solver::simple()) {
    Solver.set("rlimit", SolverBudget);
    for (int Offset = 0; Offset < int(Input.size()); ++Offset)
      Terms[Offset] =
          Context.constant(Context.int_symbol(Offset), Context.bv_sort(8));
  }

  /// Collects the conditions of \p Path. False if it is no path.
  bool follow(ArrayRef<unsigned> Path);
  /// Changes the bytes of \p Input that the conditions concern.
  bool solve(MutableArrayRef<uint8_t> Input);

private:
  using Term = std::optional<z3::expr>;

  ArrayRef<Term> terms(Cells Where) const {
    return ArrayRef(Terms).slice(Where.Offset, Where.Size);
  }
  bool isSymbolic(Cells Where) const {
    return any_of(terms(Where), [](const Term &T) { return T.has_value(); });
  }
  z3::expr value(Cells Where, unsigned Size, bool IsSigned = false);
  Term compute(const MicroOp &Op);
  bool step(const MicroOp &Op);

  z3::context &Context;
  const MicroProgram &Program;
  Interpreter Concrete;
  std::vector<Term> Terms;
  z3::solver Solver;
};

z3::expr SymbolicRun::value(Cells Where, unsigned Size, bool IsSigned) {
  Where = Where.atMost(Size);
  z3::expr_vector Bytes(Context);
  for (unsigned Index = Where.Size; Index--;) {
    const Term &Known = terms(Where)[Index];
    Bytes.push_back(Known ? *Known
                          : Context.bv_val(Concrete.bytes(Where)[Index], 8));
  }
  z3::expr Joined = Where.Size == 1 ? Bytes[0] : z3::concat(Bytes);
  unsigned Missing = 8 * (Size - Where.Size);
  return IsSigned ? z3::sext(Joined, Missing) : z3::zext(Joined, Missing);
}

SymbolicRun::Term SymbolicRun::compute(const MicroOp &Op) {
  if (is_contained({Micro::Mix, Micro::Scramble, Micro::Forget, Micro::Prefix,
                    Micro::Spread, Micro::Blend},
                   Op.Kind) ||
      !(isSymbolic(Op.A) || isSymbolic(Op.B) || isSymbolic(Op.C)))
    return std::nullopt;
  unsigned Size = Op.Result.Size;
  if (Op.Kind == Micro::Select)
    return z3::ite(value(Op.A, Op.A.Size) != 0, value(Op.B, Size),
                   value(Op.C, Size));
  z3::expr A = value(Op.A, Size, Op.Kind == Micro::SignExtend);
  if (Op.Kind == Micro::SignExtend)
    return A;
  z3::expr B = value(Op.B, Size);
  switch (Op.Kind) {
  case Micro::And:
    return A & B;
  case Micro::AndNot:
    return A & ~B;
  case Micro::Or:
    return A | B;
  case Micro::Xor:
    return A ^ B;
  case Micro::Add:
    return A + B;
  case Micro::Subtract:
    return A - B;
  case Micro::Multiply:
    return A * B;
  case Micro::ShiftLeft:
    return z3::shl(A, B);
  case Micro::ShiftRight:
    return z3::lshr(A, B);
  case Micro::Equal:
    return z3::ite(A == B, Context.bv_val(1, 8 * Size),
                   Context.bv_val(0, 8 * Size));
  default:
    return std::nullopt;
  }
}

bool SymbolicRun::step(const MicroOp &Op) {
  Cells To = Op.Result;
  std::vector<Term> Bytes;
  if (Op.Kind == Micro::Load || Op.Kind == Micro::Store) {
    std::optional<Cells> Memory = Concrete.accessed(Op);
    if (!Memory)
      return false;
    To = Op.Kind == Micro::Load ? Op.Result : *Memory;
    Bytes = terms(Op.Kind == Micro::Load ? *Memory : Op.B);
    for (auto Group = Bytes.begin(); Group != Bytes.end(); Group += Op.Extra)
      std::reverse(Group, Group + Op.Extra);
  } else if (Op.Kind == Micro::Move) {
    Bytes = terms(Op.A);
  } else if (Term Result = compute(Op)) {
    for (unsigned Byte = 0; Byte < To.Size; ++Byte)
      Bytes.emplace_back(Result->extract(8 * Byte + 7, 8 * Byte));
  }
  Bytes.resize(To.Size);
  copy(Bytes, Terms.begin() + To.Offset);
  return Concrete.execute(Op);
}

bool SymbolicRun::follow(ArrayRef<unsigned> Path) {
  for (uint32_t Next = 0; !Path.empty();) {
    const MicroOp &Op = Program.Ops[Next++];
    if (Op.Kind == Micro::Enter) {
      if (Op.Extra != Path.front())
        return false;
      Path = Path.drop_front();
    } else if (Op.Kind == Micro::Jump) {
      Next = Op.Target;
    } else if (Op.Kind == Micro::Branch) {
      bool IsTaken = Op.Extra == Path.front();
      z3::expr Holds = value(Op.A, Op.A.Size) != 0;
      Solver.add(IsTaken ? Holds : !Holds);
      Next = IsTaken ? Next : Op.Target;
    } else if (Op.Kind == Micro::Return || !step(Op)) {
      return false;
    }
  }
  return true;
}

bool SymbolicRun::solve(MutableArrayRef<uint8_t> Input) {
  if (Solver.check() != z3::sat)
    return false;
  z3::model Model = Solver.get_model();
  for (unsigned Index = 0; Index < Model.num_consts(); ++Index) {
    z3::func_decl Byte = Model.get_const_decl(Index);
    if (Byte.name().kind() == Z3_INT_SYMBOL && Byte.range().is_bv() &&
        size_t(Byte.name().to_int()) < Input.size())
      Input[Byte.name().to_int()] =
          Model.get_const_interp(Byte).get_numeral_uint();
  }
  return true;
}

bool takesPath(const MicroProgram &Program, ArrayRef<unsigned> Path,
               ArrayRef<uint8_t> Input) {
  Interpreter Run(Program, Input);
  Run.run(MaxSteps, false);
  return ArrayRef(Run.path()).take_front(Path.size()) == Path;
}

} // namespace

std::optional<std::vector<uint8_t>> steer(const MicroProgram &Program,
                                          ArrayRef<unsigned> Path,
                                          ArrayRef<uint8_t> Start) {
  std::vector<uint8_t> Input = Start;
  z3::context Context;
  for (unsigned Attempt = 0; Attempt < Attempts; ++Attempt) {
    SymbolicRun Run(Context, Program, Input);
    if (!Run.follow(Path) || !Run.solve(Input))
      break;
    if (takesPath(Program, Path, Input))
      return Input;
  }
  return std::nullopt;
}

} // namespace rafuzz::exec
