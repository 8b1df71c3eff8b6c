#include "harness/pipeline/PassTable.h"
#include "tests/harness/CommandLine.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

TEST(PassTable, GivesOneNameToEverySpelling) {
  EXPECT_EQ(passName("prolog-epilog"), "prologepilog");
  EXPECT_EQ(passName("virt-reg-rewriter"), "virtregrewriter");
  EXPECT_EQ(passName("process-implicit-defs"), "processimpdefs");
  EXPECT_EQ(passName("riscv-expand-pseudo-post-ra"),
            passName("riscv-expand-pseudolisimm32"));
  EXPECT_EQ(passName("machine-sink"), "machine-sink");
}

class Sources : public CommandLine {
protected:
  /// The lines of the product's code that match \p Pattern, outside the paths
  /// that match \p Allowed.
  std::string linesWith(const std::string &Pattern,
                        const std::string &Allowed) const {
    write("pattern", Pattern);
    return shell("p=$PWD/pattern; cd $CORPUS/../..; grep -rnEf $p "
                 "--include=*.cpp --include=*.h generators harness oracles "
                 "reports support | grep -Ev '^(" +
                 Allowed + ")|^[^:]*:[0-9]*: *//'")
        .Out;
  }
};

TEST_F(Sources, SpellPassesOnlyInTheTable) {
  std::vector<StringRef> Names;
  // These two are also the name of an allocator, and a plain word.
  for (const PassRow &Row : passTable())
    if (Row.Is != Role::Greedy && Row.Is != Role::Spiller)
      Names.push_back(Row.Name);
  std::string Pattern = "[\"=,](" + join(Names, "|") + ")[\" ,]";
  EXPECT_NE(linesWith(Pattern, "none"), "");
  EXPECT_EQ(linesWith(Pattern, "harness/pipeline/PassTable.cpp"), "");
}

TEST_F(Sources, KnowTheKindsOfCompilerOnlyBelowTheInterface) {
  std::string Pattern = "include \"harness/outside/|OutsideCompiler|BuiltIn\\b";
  EXPECT_NE(linesWith(Pattern, "none"), "");
  EXPECT_EQ(linesWith(Pattern, "harness/(outside|compiler)/"), "");
}

} // namespace
} // namespace rafuzz
