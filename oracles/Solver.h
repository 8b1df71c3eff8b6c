// Z3 for the static oracles, behind one header: places registers under
// constraints, decides conditions on bit-vectors, and finds cheapest choices.

#ifndef RAFUZZ_ORACLES_SOLVER_H
#define RAFUZZ_ORACLES_SOLVER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <string>
#include <vector>

namespace rafuzz::solver {

/// Where one member of a register lies: `Shift` bytes into a container.
struct Seat {
  uint32_t Container;
  uint32_t Shift;
};

struct Placement {
  uint32_t Register;
  llvm::SmallVector<Seat, 1> Members;
};

/// Some bytes of one member of a variable, as a mask.
struct Lanes {
  uint32_t Variable;
  uint32_t Member;
  uint64_t Bytes;
};

struct Constraint {
  enum KindType : uint8_t { Allowed, Apart, Same } Kind;
  Lanes First, Second;
  /// For `Allowed`: the registers that the first variable may take.
  const llvm::BitVector *Registers = nullptr;
};

struct Answer {
  enum KindType : uint8_t { Satisfiable, Unsatisfiable, Undecided } Kind;
  /// The indices of constraints that cannot all hold.
  std::vector<size_t> Core;
};

/// Whether each variable has a choice such that all constraints hold. Finding a
/// core makes any answer slower.
Answer solve(llvm::ArrayRef<std::vector<Placement>> Choices,
             llvm::ArrayRef<Constraint> Constraints, bool WantsCore);

/// Z3's: "4.8.12"
std::string version();

/// A bit-vector. A comparison gives one or zero.
struct Term {
  enum KindType : uint8_t {
    Unknown,
    Constant,
    /// Cuts, or extends with zeros.
    Resize,
    Not,
    And,
    Or,
    Xor,
    Add,
    Subtract,
    Select,
    Equal,
    Above,
    AboveOrEqual,
    Greater,
    GreaterOrEqual,
  } Kind = Unknown;
  unsigned Width = 64;
  uint64_t Value = 0;
  /// The indices of earlier terms.
  llvm::SmallVector<unsigned, 2> Inputs = {};
};

/// Whether the terms with the indices \p Conditions can all be other than zero.
Answer::KindType decide(llvm::ArrayRef<Term> Terms,
                        llvm::ArrayRef<unsigned> Conditions);

/// Boolean variables are numbered from 1, and a literal is one or its negative.
struct Choices {
  using Literals = llvm::SmallVector<int, 4>;

  int addVariable() { return ++NumVariables; }

  int NumVariables = 0;
  std::vector<Literals> AnyOf;
  /// No more than so many of these hold.
  std::vector<std::pair<Literals, unsigned>> AtMost;
  /// What it costs if the literal holds.
  std::vector<std::pair<int, double>> Costs;
};

/// Nothing if no choice is allowed, or if the search is too long.
std::optional<double> leastCost(const Choices &Problem);

} // namespace rafuzz::solver

#endif
