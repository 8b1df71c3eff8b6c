#include "tests/oracles/OracleTest.h"

using namespace llvm;

namespace rafuzz {
namespace {

TEST(Fingerprint, KnowsALabelByItsPlaceAndNotByItsNumber) {
  auto Of = [](const std::string &First, const std::string &Second,
               const std::string &Third) {
    auto Low = [](const std::string &Label) {
      return "$x10 = ADDI $x10, target-flags(riscv-pcrel-lo) <mcsymbol "
             ".Lpcrel_hi" +
             Label + ">;";
    };
    return fingerprint(*parseBody(RISCV, "liveins: $x10;" + Low(First) +
                                             Low(Second) + Low(Third) +
                                             "PseudoRET")
                            ->find("f"));
  };
  EXPECT_EQ(Of("0", "1", "0"), Of("7", "8", "7"));
  EXPECT_NE(Of("0", "1", "0"), Of("0", "1", "1"));
}

} // namespace
} // namespace rafuzz
