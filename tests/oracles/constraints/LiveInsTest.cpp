#include "oracles/constraints/LiveIns.h"

#include "tests/oracles/OracleTest.h"

using namespace llvm;

namespace rafuzz {
namespace {

bool readsDead(const std::string &Head) {
  return readsDeadRegister(
      *parseBody(AArch64, "liveins: $x0; $q0 = LDRQui $x0, 0;" + Head +
                              "ST1Twov2d $q0_q1, $x0; RET_ReallyLR")
           ->find("f"));
}

TEST(LiveIns, APartOfATupleMayBeDead) {
  const std::string Load = "$q1 = LDRQui $x0, 1;";
  EXPECT_FALSE(readsDead(Load));
  EXPECT_TRUE(readsDead(""));
  EXPECT_TRUE(readsDead("dead " + Load));
  EXPECT_TRUE(readsDead(Load + "STRQui killed $q1, $x0, 2;"));
}

TEST(LiveIns, ABundleKillsNothingBeforeItsMembers) {
  EXPECT_FALSE(readsDead("$q1 = LDRQui $x0, 1; $q2 = LDRQui $x0, 2;"
                         "BUNDLE implicit killed $q2 {;"
                         "STRQui killed $q2, $x0, 3; };"));
}

} // namespace
} // namespace rafuzz
