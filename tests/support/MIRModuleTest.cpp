#include "support/MIRModule.h"
#include "support/Targets.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

using namespace llvm;

namespace rafuzz {
namespace {

TEST(MIRModule, LoadsAFunctionThatTheVerifierRejects) {
  auto Machine = cantFail(createTargetMachine({"x86_64", "", ""}));
  auto Module = MIRModule::parse("---\nname: f\ntracksRegLiveness: true\n"
                                 "body: |\n  bb.0:\n    RET 0, $rax\n...\n",
                                 "f.mir", *Machine);
  ASSERT_TRUE(bool(Module)) << toString(Module.takeError());
  ASSERT_NE((*Module)->find("f"), nullptr);
  EXPECT_EQ((*Module)->find("f")->getInstructionCount(), 1U);
}

TEST(MIRModule, ReadsCallFrameInformationWithAnEmptyLabel) {
  auto Machine = cantFail(createTargetMachine({"aarch64", "", ""}));
  auto Module = MIRModule::parse(
      "---\nname: f\nbody: |\n  bb.0:\n"
      "    CFI_INSTRUCTION def_cfa_offset <mcsymbol >16\n...\n",
      "f.mir", *Machine);
  ASSERT_TRUE(bool(Module)) << toString(Module.takeError());
  EXPECT_EQ((*Module)->find("f")->getFrameInstructions().front().getOffset(),
            16);
}

TEST(MIRModule, NamesTheLineOfAnError) {
  auto Machine = cantFail(createTargetMachine({"x86_64", "", ""}));
  auto Module = MIRModule::parse(
      "---\nname: f\nbody: |\n  bb.0:\n    NONSENSE\n...\n", "f.mir", *Machine);
  ASSERT_FALSE(bool(Module));
  EXPECT_THAT(toString(Module.takeError()), testing::StartsWith("f.mir:5:5: "));
}

} // namespace
} // namespace rafuzz
