#include "generators/ir/IRGenerator.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Support/SourceMgr.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

using namespace llvm;
using namespace rafuzz;
using testing::HasSubstr;
using testing::Not;

namespace {

std::string irOf(const TargetSpec &For, unsigned Count, unsigned Size = 100) {
  initializeLLVM();
  std::vector<std::vector<uint8_t>> Bytes(Count);
  std::vector<FunctionBytes> Functions;
  for (auto [Index, Own] : enumerate(Bytes)) {
    Own = caseBytes(1, Index, {Size});
    Functions.push_back({"f" + std::to_string(Index), Own});
  }
  Expected<std::string> Text = generateIR(For, Functions);
  if (!Text)
    ADD_FAILURE() << For.CPU << ": " << toString(Text.takeError());
  return Text ? *Text : "";
}

class IROfEachTarget : public testing::TestWithParam<StringRef> {};

TEST_P(IROfEachTarget, IsValidOnEverySubtargetAndAlwaysTheSame) {
  ASSERT_THAT(subtargetsOf(GetParam()), Not(testing::IsEmpty()));
  for (const TargetSpec &For : subtargetsOf(GetParam())) {
    EXPECT_THAT(irOf(For, 25), HasSubstr("@f24("));
    EXPECT_EQ(irOf(For, 2), irOf(For, 2));
  }
}

TEST_P(IROfEachTarget, ComesOfAnyBytes) {
  initializeLLVM();
  for (size_t Length : {0, 1, 95, 96, 97, 104, 600})
    for (uint8_t Byte : {0, 255}) {
      std::vector<uint8_t> Bytes(Length, Byte);
      EXPECT_EQ(toString(generateIR(subtargetsOf(GetParam()).front(),
                                    FunctionBytes{"f", Bytes})
                             .takeError()),
                "");
    }
}

/// Why some operands would give \p I poison or undefined behaviour.
StringRef hazardOf(const Instruction &I) {
  auto Known = [&](unsigned Operand) {
    return computeKnownBits(I.getOperand(Operand),
                            I.getModule()->getDataLayout());
  };
  if (I.hasPoisonGeneratingFlags() || isa<FPToSIInst, FPToUIInst>(I))
    return "poison";
  if (I.isShift() &&
      Known(1).getMaxValue().uge(I.getType()->getScalarSizeInBits()))
    return "a shift too far";
  if (I.isIntDivRem() &&
      (!Known(1).isNonZero() || I.getOpcode() == Instruction::SDiv))
    return "a division by zero";
  if (isa<ExtractElementInst, InsertElementInst>(I) &&
      Known(I.getNumOperands() - 1)
          .getMaxValue()
          .uge(cast<VectorType>(I.getOperand(0)->getType())
                   ->getElementCount()
                   .getKnownMinValue()))
    return "no such lane";
  return isa<UnreachableInst>(I) ? "unreachable" : "";
}

TEST_P(IROfEachTarget, HasNoOperationThatSomeOperandsLeaveUndefined) {
  for (const TargetSpec &For : subtargetsOf(GetParam())) {
    LLVMContext Context;
    SMDiagnostic Problem;
    std::unique_ptr<Module> M =
        parseAssemblyString(irOf(For, 15), Problem, Context);
    ASSERT_TRUE(M);
    for (const Function &F : *M)
      for (const Instruction &I : instructions(F))
        ASSERT_EQ(hazardOf(I), "") << For.CPU << ' ' << F.getName().str();
  }
}

INSTANTIATE_TEST_SUITE_P(, IROfEachTarget,
                         testing::ValuesIn(Generator::targetNames()),
                         [](const auto &Info) { return Info.param.str(); });

TEST(GeneratedIR, HasEachIngredient) {
  std::string Text =
      irOf({"aarch64-unknown-linux-gnu", "generic", "+sve2,+sme2"}, 150);
  for (const char *Each :
       {"callbr ", "invoke ", "indirectbr ", "switch ", "cmpxchg ",
        "tail call ", "byval(", "preserve_mostcc", "neon.ld3", "sve.st2",
        "sve.ld1.pn.x2", "=&", "~{x", "[ poison,", "@llvm.stacksave",
        "align 256"})
    EXPECT_THAT(Text, HasSubstr(Each));
}

TEST(GeneratedIR, UsesOnlyWhatTheSubtargetHas) {
  auto For = [](const char *CPU) {
    return irOf({"x86_64-unknown-linux-gnu", CPU, ""}, 100);
  };
  EXPECT_THAT(For("x86-64-v4"), HasSubstr("avx512"));
  EXPECT_THAT(For("haswell"),
              AllOf(HasSubstr("avx2"), Not(HasSubstr("avx512"))));
  EXPECT_THAT(For("x86-64"), Not(HasSubstr("avx")));
}

} // namespace
