// Z3 proves, on bit-vectors, each equality that the x86 rules claim between two
// different computations. The forms come from the rules themselves.

#include "oracles/rules/x86/Commutes.h"
#include "oracles/rules/x86/Sums.h"

#include <gtest/gtest.h>
#include <z3++.h>

namespace rafuzz::x86 {
namespace {

class X86Identities : public testing::Test {
protected:
  bool alwaysHolds(const z3::expr &Claim) {
    z3::solver Solver(Context);
    Solver.add(!Claim);
    return Solver.check() == z3::unsat;
  }

  static Place bytes(unsigned Size) {
    return {Place::MemberList(Place::Member{{0, 0, uint16_t(Size)}, {}})};
  }

  z3::context Context;
};

TEST_F(X86Identities, SumsEqualTheirInstructionsAtEveryWidth) {
  z3::expr WideA = Context.bv_const("a", 64), WideB = Context.bv_const("b", 64);
  for (unsigned Bits : {8, 16, 32, 64}) {
    z3::expr A = WideA.extract(Bits - 1, 0), B = WideB.extract(Bits - 1, 0);
    auto Constant = [&](int64_t Value) {
      return Context.bv_val(Value, 64).extract(Bits - 1, 0);
    };
    std::vector<std::tuple<Semantics, std::optional<int64_t>, z3::expr>>
        Instructions = {{Semantics::Add, std::nullopt, A + B},
                        {Semantics::Increment, 0, A + 1},
                        {Semantics::Decrement, 0, A - 1}};
    for (int64_t Immediate : {-INT32_MAX, -128, -1, 0, 127, INT32_MAX}) {
      Instructions.emplace_back(Semantics::Add, Immediate,
                                A + Constant(Immediate));
      Instructions.emplace_back(Semantics::Subtract, Immediate,
                                A - Constant(Immediate));
    }
    for (int64_t Count : {1, 2, 3})
      Instructions.emplace_back(Semantics::ShiftLeft, Count,
                                z3::shl(A, Constant(Count)));

    for (const auto &[Does, Immediate, Result] : Instructions) {
      Opcode Info;
      Info.Does = Does;
      Operation Op;
      Op.Defs = {bytes(Bits / 8)};
      Op.Uses.assign(Immediate ? 1 : 2, bytes(Bits / 8));
      Op.Constants = {uint64_t(Immediate.value_or(0))};
      // What a 64-bit LEA of the same form computes.
      auto Form = asSum(Info, Op)->Constants;
      z3::expr Last = Immediate ? WideA : WideB;
      z3::expr Address = Last * Context.bv_val(Form[1], 64) +
                         Context.bv_val(int64_t(int32_t(Form[2])), 64);
      if (Form[0] == 2)
        Address = Address + WideA;
      EXPECT_TRUE(alwaysHolds(Address.extract(Bits - 1, 0) == Result))
          << Result;
    }
  }
}

TEST_F(X86Identities, DoubleShiftsMirrorEachOther) {
  for (unsigned Bits : {16, 32, 64})
    for (unsigned Count = 1; Count < Bits; ++Count) {
      z3::expr A = Context.bv_const("a", Bits), B = Context.bv_const("b", Bits);
      z3::expr Left =
          z3::shl(z3::concat(A, B), int(Count)).extract(2 * Bits - 1, Bits);
      z3::expr RightOfSwapped =
          z3::lshr(z3::concat(A, B), int(Bits - Count)).extract(Bits - 1, 0);
      EXPECT_TRUE(alwaysHolds(Left == RightOfSwapped));
    }
}

TEST_F(X86Identities, SwappedIntegerComparisons) {
  z3::expr A = Context.bv_const("a", 32), B = Context.bv_const("b", 32);
  auto Table = [&](const z3::expr &X, const z3::expr &Y, bool IsXOP) {
    z3::expr No = Context.bool_val(false);
    return IsXOP
               ? std::vector{X<Y, X <= Y, X> Y, X >= Y, X == Y, X != Y, No, !No}
               : std::vector{X == Y, X<Y, X <= Y, No, X != Y, X >= Y, X> Y,
                             !No};
  };
  for (unsigned Predicate = 0; Predicate < 8; ++Predicate) {
    EXPECT_TRUE(
        alwaysHolds(Table(A, B, false)[Predicate] ==
                    Table(B, A, false)[swappedIntegerPredicate(Predicate)]));
    EXPECT_TRUE(alwaysHolds(Table(A, B, true)[Predicate] ==
                            Table(B, A, true)[swappedXOPPredicate(Predicate)]));
  }
  EXPECT_FALSE(alwaysHolds(Table(A, B, false)[1] == Table(B, A, false)[1]));
}

TEST_F(X86Identities, SwappedFloatComparisons) {
  z3::expr A = Context.bv_const("a", 32), B = Context.bv_const("b", 32);
  z3::expr Unordered = Context.bool_const("unordered"), Ordered = !Unordered;
  auto Table = [&](const z3::expr &X, const z3::expr &Y) {
    return std::vector{Ordered && X == Y,   Ordered && X < Y,
                       Ordered && X <= Y,   Unordered,
                       Unordered || X != Y, Unordered || X >= Y,
                       Unordered || X > Y,  Ordered,
                       Unordered || X == Y, Unordered || X < Y,
                       Unordered || X <= Y, Ordered && Unordered,
                       Ordered && X != Y,   Ordered && X >= Y,
                       Ordered && X > Y,    Ordered || Unordered};
  };
  for (unsigned Predicate = 0; Predicate < 32; ++Predicate) {
    unsigned Swapped = swappedFloatPredicate(Predicate);
    EXPECT_EQ(Swapped / 16, Predicate / 16) << "whether it signals";
    EXPECT_TRUE(
        alwaysHolds(Table(A, B)[Predicate % 16] == Table(B, A)[Swapped % 16]));
  }
}

TEST_F(X86Identities, PermutedTruthTables) {
  std::array Sources = {Context.bv_const("a", 1), Context.bv_const("b", 1),
                        Context.bv_const("c", 1)};
  auto LookUp = [&](unsigned Table, std::array<uint8_t, 3> Order) {
    z3::expr Row = z3::concat(z3::concat(Sources[Order[0]], Sources[Order[1]]),
                              Sources[Order[2]]);
    return z3::lshr(Context.bv_val(Table, 8), z3::zext(Row, 5)).extract(0, 0);
  };
  std::array<uint8_t, 3> Order = {0, 1, 2};
  do {
    z3::expr_vector All(Context);
    for (unsigned Table = 0; Table < 256; ++Table)
      All.push_back(LookUp(Table, {0, 1, 2}) ==
                    LookUp(permutedTruthTable(Table, Order), Order));
    EXPECT_TRUE(alwaysHolds(z3::mk_and(All)));
  } while (std::next_permutation(Order.begin(), Order.end()));
}

} // namespace
} // namespace rafuzz::x86
