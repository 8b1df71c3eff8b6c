#include "oracles/passes/PassOracle.h"
#include "tests/oracles/OracleTest.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

const std::string Inputs = "liveins: $t0_x, $t0_y, $t0_z, $t1_xyzw\n"
                           "%a:r600_reg32 = COPY $t0_x\n"
                           "%b:r600_reg32 = COPY $t0_y\n"
                           "%c:r600_reg32 = COPY $t0_z\n"
                           "%w:r600_reg128 = COPY $t1_xyzw\n"
                           "%u:r600_reg32 = IMPLICIT_DEF\n"
                           "%base:r600_reg128 = REG_SEQUENCE %a, %subreg.sub0, "
                           "%b, %subreg.sub1, %u, %subreg.sub2\n";

std::string judge(StringRef Before, StringRef After) {
  auto Old = parseBody(R600, Inputs + Before.str());
  auto New = parseBody(R600, Inputs + After.str());
  MachineFunction &From = *Old->find("f"), &To = *New->find("f");
  return toText(createChannelOracle({From.getFunction(), &From},
                                    Detail::Explained, SolverUse::OnFailure)
                    ->judge({To.getFunction(), &To}));
}

#define VECTOR(X, Y)                                                           \
  "%v:r600_reg128 = REG_SEQUENCE " X ", %subreg.sub0, " Y ", %subreg.sub1;"
#define MERGED(Z)                                                              \
  "%i:r600_reg128 = INSERT_SUBREG %base, " Z                                   \
  ", %subreg.sub2; %v:r600_reg128 = COPY %i;"
#define EXPORT(Selectors) "EG_ExportSwz %v, 0, 0, " Selectors ", 83, 0"
#define TEXTURE(Selectors)                                                     \
  "%t:r600_reg128 = TEX_SAMPLE %v, " Selectors                                 \
  ", 0, 0, 0, 0, 1, 2, 3, 0, 0, 1, 1, 1, 1"

const RuleCase Rules[] = {
    {"Export", VECTOR("%b", "%c") EXPORT("0, 1, 7, 7"),
     MERGED("%c") EXPORT("1, 2, 7, 7"), "1, 2, 7", "1, 0, 7",
     "channel Y should read %c and reads %a"},
    {"OlderExport",
     VECTOR("%b", "%c") "R600_ExportSwz %v, 0, 0, 7, 7, 7, 1, 39, 0",
     MERGED("%c") "R600_ExportSwz %v, 0, 0, 7, 7, 7, 2, 39, 0", "7, 2", "7, 1",
     "channel W should read %c and reads %b"},
    {"Texture", VECTOR("%b", "%c") TEXTURE("1, 1, 0, 4"),
     MERGED("%c") TEXTURE("2, 2, 1, 4"), "2, 2, 1", "2, 2, 0",
     "wrong: a channel reads the wrong value"},
    {"OverwrittenLane", VECTOR("%b", "%c") EXPORT("0, 1, 7, 7"),
     MERGED("%c") EXPORT("1, 2, 7, 7"), "%c, %subreg.sub2; ",
     "%c, %subreg.sub1; ", "channel X should read %b and reads %c"},
    {"ConstantSelectors", VECTOR("%b", "%c") EXPORT("1, 4, 5, 7"),
     MERGED("%c") EXPORT("2, 4, 5, 7"), "4, 5", "5, 5",
     "wrong: a selector that picks no lane is changed"},
    {"MaskedChannel", VECTOR("%b", "%c") EXPORT("1, 4, 5, 7"),
     MERGED("%c") EXPORT("2, 4, 5, 7"), "5, 7", "5, 0",
     "channel W should read selector 7 and reads %a"},
    {"UndefinedLanes", VECTOR("%c", "%u") EXPORT("0, 1, 2, 3"),
     MERGED("%c") EXPORT("2, 0, 5, 1"), "2, 0, 5", "3, 0, 5",
     "should read %c and reads an undefined lane"},
    {"UndefFlag", VECTOR("%c", "undef %a") EXPORT("0, 1, 7, 7"),
     MERGED("%c") EXPORT("2, 1, 7, 7"), "%base, %c", "%base, undef %c",
     "reads an undefined lane"},
    {"RepeatedInput", VECTOR("%c", "%c") EXPORT("0, 1, 7, 7"),
     MERGED("%c") EXPORT("2, 2, 7, 7"), "2, 2", "0, 2",
     "wrong: a channel loses an input that its vector has twice"},
    {"SubRegisterInput", VECTOR("%a", "%w.sub3") EXPORT("0, 1, 7, 7"),
     MERGED("%w.sub3") EXPORT("0, 2, 7, 7"), "%w.sub3", "%w.sub2",
     "wrong: a channel loses an input that is a sub-register"},
    {"WholeRegisterInALane", VECTOR("%a", "%w.sub0") EXPORT("0, 1, 7, 7"),
     MERGED("%w.sub0") EXPORT("0, 2, 7, 7"), "%w.sub0", "%w",
     "should read %w.sub0 and reads all of %w at once"},
    {"ExtractedLane", VECTOR("%a", "%w.sub3") EXPORT("0, 1, 7, 7"),
     "%e:r600_reg32 = EXTRACT_SUBREG %w, %subreg.sub3;" MERGED("%e")
         EXPORT("0, 2, 7, 7"),
     "%w, %subreg.sub3", "%w, %subreg.sub1", "reads %w.sub1"},
    {"UserWithoutSelectors", VECTOR("%a", "%b") "$t2_xyzw = COPY %v",
     MERGED("%c") "$t2_xyzw = COPY %v", "%c, %subreg.sub2; ",
     "%c, %subreg.sub0; ",
     "wrong: an instruction without selectors reads the wrong value"},
    {"UserInAnotherBlock", VECTOR("%b", "%c") "\nbb.1:\n" EXPORT("0, 1, 7, 7"),
     MERGED("%c") "\nbb.1:\n" EXPORT("1, 2, 7, 7"), "1, 2, 7", "0, 1, 7",
     "bb.1: EG_ExportSwz"},
    {"OtherFields", VECTOR("%b", "%c") EXPORT("0, 1, 7, 7"),
     MERGED("%c") EXPORT("1, 2, 7, 7"), "%v, 0, 0", "%v, 0, 1",
     "wrong: an effect is added, lost or changed"},
};

class ChannelRule : public TestWithParam<RuleCase> {};

TEST_P(ChannelRule, AcceptsOneOutputAndRejectsAnother) {
  const RuleCase &Case = GetParam();
  EXPECT_EQ(judge(Case.Before, Case.After), "correct");
  std::string Said =
      judge(Case.Before, replaced(Case.After, Case.From, Case.To));
  EXPECT_THAT(Said, AllOf(StartsWith("wrong"), HasSubstr(Case.Rejection)));
}

INSTANTIATE_TEST_SUITE_P(Passes, ChannelRule, ValuesIn(Rules),
                         [](const auto &Info) { return Info.param.Name; });

TEST(Channels, WhatCannotBeFollowedIsUnknown) {
  const char *Before = VECTOR("%b", "%c") EXPORT("0, 1, 7, 7");
  EXPECT_THAT(
      judge(Before,
            "undef %v.sub0:r600_reg128 = COPY %b; %v.sub1 = COPY %c;" EXPORT(
                "0, 1, 7, 7")),
      HasSubstr("only in SSA form"));
  EXPECT_THAT(
      judge(Before, std::string("%d:r600_reg32 = COPY $t0_x;") + Before),
      StartsWith("unknown: instructions other than"));
}

} // namespace
} // namespace rafuzz
