#include "oracles/rules/x86/Commutes.h"

#include "oracles/lift/OperandHasher.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz::x86 {

// Bits 0 and 1 give equal, less, less or equal, and unordered. Bit 2 negates,
// and bit 3 flips the answer for unordered operands. So "greater" is "not less
// or equal" with that answer flipped.
unsigned swappedFloatPredicate(unsigned Predicate) {
  unsigned Relation = Predicate & 3;
  return Relation == 1 || Relation == 2 ? Predicate ^ 15 : Predicate;
}

unsigned swappedIntegerPredicate(unsigned Predicate) {
  unsigned Relation = Predicate & 3;
  return Relation == 1 || Relation == 2 ? Predicate ^ 7 : Predicate;
}

// 0 to 3 are less, less or equal, greater, and greater or equal.
unsigned swappedXOPPredicate(unsigned Predicate) {
  return Predicate < 4 ? Predicate ^ 2 : Predicate;
}

unsigned permutedTruthTable(unsigned Table, std::array<uint8_t, 3> Order) {
  unsigned Permuted = 0;
  for (unsigned Row = 0; Row < 8; ++Row) {
    unsigned Original = 0;
    for (unsigned Position = 0; Position < 3; ++Position)
      Original |= (Row >> (2 - Position) & 1) << (2 - Order[Position]);
    Permuted |= (Table >> Original & 1) << Row;
  }
  return Permuted;
}

namespace {

uint64_t renamed(const Opcode &Info, StringRef From, StringRef To) {
  std::string Name = Info.Name;
  return familyOf(Name.replace(Name.find(From), From.size(), To));
}

Form withImmediate(const Operation &Op, uint64_t Family, uint64_t Immediate) {
  auto Constants = Op.Constants;
  Constants.back() = Immediate;
  return Operation::formOf(Family, Constants);
}

/// Calls \p FormFor with each order of three sources. The first cannot move if
/// it also supplies the elements that are masked off, or the upper elements.
template <typename Callback>
void addPermutations(const Opcode &Info, Operation &Op, Callback FormFor) {
  bool FirstIsFixed =
      Info.MergesMasked || StringRef(Info.Name).contains("_Int");
  std::array<uint8_t, 3> Uses = {0, uint8_t(1 + Info.IsMasked),
                                 uint8_t(2 + Info.IsMasked)};
  std::array<uint8_t, 3> Order = {0, 1, 2};
  do {
    if (FirstIsFixed && Order[0] != 0)
      continue;
    Form Permuted = FormFor(Order);
    for (unsigned Position = 0; Position < 3; ++Position)
      Permuted.Order[Uses[Position]] = Uses[Order[Position]];
    Op.OtherForms.push_back(Permuted);
  } while (std::next_permutation(Order.begin(), Order.end()));
}

/// The digits name the two factors and then the addend.
void addFusedMultiplyForms(const Opcode &Info, Operation &Op) {
  static constexpr StringLiteral ByAddend[] = {"231", "132", "213"};
  const auto *Own = find_if(ByAddend, [&](StringRef Digits) {
    return StringRef(Info.Name).contains(Digits);
  });
  addPermutations(Info, Op, [&](std::array<uint8_t, 3> Order) {
    size_t Addend = find(Order, Own - ByAddend) - Order.begin();
    return Operation::formOf(renamed(Info, *Own, ByAddend[Addend]),
                             Op.Constants);
  });
}

/// The flags that describe the result are equal too, and LLVM branches on them.
void addDoubleShiftForm(const Opcode &Info, Operation &Op) {
  uint64_t Bits = Op.Defs.front().size() * 8, Count = Op.Constants.back();
  bool IsLeft = StringRef(Info.Name).starts_with("SHLD");
  if (Count > 0 && Count < Bits)
    Op.allowSwap(0, 1,
                 withImmediate(Op,
                               IsLeft ? renamed(Info, "SHLD", "SHRD")
                                      : renamed(Info, "SHRD", "SHLD"),
                               Bits - Count));
}

} // namespace

void addCommutedForms(const Opcode &Info, Operation &Op) {
  if (Info.Swaps == Commute::Never || Op.Uses.size() < 2)
    return;
  // The sources follow the value that masked-off elements keep, and the mask.
  unsigned First = Info.IsMasked ? Op.Uses.size() - 2 : 0;
  uint64_t Immediate = Op.Constants.empty() ? 0 : Op.Constants.back();
  auto SwapWith = [&](uint64_t Changed) {
    Op.allowSwap(First, First + 1, withImmediate(Op, Op.Family, Changed));
  };
  StringRef Name = Info.Name;
  switch (Info.Swaps) {
  case Commute::Never:
    break;
  case Commute::Plain:
    return Op.allowSwap(First, First + 1);
  case Commute::AfterAccumulator:
    return Op.allowSwap(Op.Uses.size() - 2, Op.Uses.size() - 1);
  case Commute::InvertCondition:
    return SwapWith(Immediate ^ 1);
  case Commute::DoubleShift:
    return addDoubleShiftForm(Info, Op);
  case Commute::FloatCompare:
    // The SSE encoding has only the first eight predicates.
    if (Name.starts_with("V") || swappedFloatPredicate(Immediate) < 8)
      SwapWith(swappedFloatPredicate(Immediate));
    break;
  case Commute::IntegerCompare:
    return SwapWith(swappedIntegerPredicate(Immediate));
  case Commute::XOPCompare:
    return SwapWith(swappedXOPPredicate(Immediate));
  case Commute::CarrylessMultiply:
    return SwapWith((Immediate & 1) << 4 | (Immediate >> 4 & 1));
  case Commute::TernaryLogic:
    return addPermutations(Info, Op, [&](std::array<uint8_t, 3> Order) {
      return withImmediate(Op, Op.Family, permutedTruthTable(Immediate, Order));
    });
  case Commute::FusedMultiply:
    return addFusedMultiplyForms(Info, Op);
  case Commute::TwoTablePermute:
    if (!Info.MergesMasked)
      Op.allowSwap(0, 1 + Info.IsMasked,
                   Operation::formOf(Name.contains("I2")
                                         ? renamed(Info, "I2", "T2")
                                         : renamed(Info, "T2", "I2"),
                                     {}));
    break;
  case Commute::ReverseSubtract:
    return Op.allowSwap(
        0, 1,
        Operation::formOf(hashName(Name == "PFSUBrr" ? "PFSUBRrr" : "PFSUBrr"),
                          {}));
  }
}

} // namespace rafuzz::x86
