#include "tests/oracles/OracleTest.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

TEST(Completeness, NoVirtualRegisterIsLeft) {
  auto Judge = [](StringRef Body) {
    return toText(judgeCompleteness(*parseBody(X86, Body, "")->find("f")));
  };
  EXPECT_EQ(Judge("$eax = MOV32ri 1; RET 0, $eax"), "correct");
  EXPECT_THAT(Judge("%0:gr32 = MOV32ri 1; $eax = COPY %0; RET 0, $eax"),
              HasSubstr("%0 has no physical register"));
}

} // namespace
} // namespace rafuzz
