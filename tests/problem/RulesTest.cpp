// Each rule of docs/problems.md, with an answer that keeps it and an edit of
// that answer that breaks it.

#include "harness/problem/Judge.h"
#include "rafuzz/Testing.h"
#include "tests/oracles/OracleTest.h"
#include "tests/problem/Toy.h"

using namespace testing;

namespace rafuzz::problem {
namespace {

struct Rule {
  const char *Name, *Function, *Right, *From, *To, *Diagnostic;
};
void PrintTo(const Rule &Case, std::ostream *Stream) { *Stream << Case.Name; }

constexpr const char *TwoWords = "value %0 word; value %1 word; block 0; 0 op "
                                 "def:%0; 1 op def:%1; 2 exit use:%0 use:%1";
constexpr const char *AcrossCall = "value %0 word; block 0; 0 op def:%0; 1 op "
                                   "clobber:a clobber:b; 2 exit use:%0";
constexpr const char *Swap =
    "value %0 word; value %1 word; value %2 word; value %3 word; block 0 to 1; "
    "0 op def:%0 def:%1; 1 exit;"
    "block 1 to 1 2; phi %2 0:%0 1:%3; phi %3 0:%1 1:%2; 2 exit use:%2; block "
    "2; 3 exit use:%3";

const Rule Rules[] = {
    {"LiveValuesAreApart", TwoWords, "at 0 a; at 1 b; at 2 a b",
     "at 1 b; at 2 a b", "at 1 a; at 2 a a",
     "two live values share a register\n  bb.0: 1 op def:%1=a\n        %1 in a "
     "is written while %0 in a is live"},
    {"AUseFindsItsValue", TwoWords, "at 0 a; at 1 b; at 2 a b", "at 2 a b",
     "at 2 b a", "b should hold %0 and holds %1"},
    {"ReservedRegister", TwoWords, "at 0 a; at 1 c; at 2 a c", "at 1 c",
     "at 1 sp", "sp is reserved"},
    {"OverlapWithReserved", "value %0 pair; block 0; 0 op def:%0; 1 exit",
     "at 0 bc", "bc", "cs", "cs is reserved, or overlaps"},
    {"NarrowClass", "value %0 word; block 0; 0 op def:%0,class=low; 1 exit",
     "at 0 b", "b", "c", "c is not in low"},
    {"Fixed", "value %0 word; block 0; 0 op def:%0,fixed=b; 1 exit", "at 0 b",
     "b", "a", "%0 is in a, and must be in b"},
    {"Stack", "value %0 word; block 0; 0 op def:%0,stack; 1 exit use:%0",
     "at 0 @8; before 1 move word a @8; at 1 a", "at 1 a", "at 1 @8",
     "must be in a register"},
    {"Tie",
     "value %0 word; value %1 word; block 0; 0 op def:%0; 1 op use:%0 "
     "def:%1,tied=0; 2 exit",
     "at 0 a; at 1 a a", "a a", "a b", "tied operands differ"},
    {"TieDestroysItsUse",
     "value %0 word; value %1 word; block 0; 0 op def:%0; 1 op use:%0 "
     "def:%1,tied=0; 2 exit use:%0",
     "at 0 a; before 1 move word b a; at 1 b b; at 2 a", "b b", "a a",
     "%1 in a is written while %0 in a is live"},
    {"Early",
     "value %0 word; value %1 word; block 0; 0 op def:%0; 1 op use:%0 "
     "def:%1,early; 2 exit",
     "at 0 a; at 1 a b", "a b", "a a",
     "a is written early, and operand 0 is in a"},
    {"EarlyAndClobbered",
     "value %0 word; block 0; 0 op def:%0,early clobber:a; 1 exit", "at 0 b",
     "b", "a", "written early, and then clobbered"},
    {"DeadDefinitionsAreApart",
     "value %0 word; value %1 half; block 0; 0 op def:%0 def:%1; 1 exit",
     "at 0 c ah", "c", "a", "two definitions of an instruction overlap"},
    {"Clobber", AcrossCall, "at 0 c; at 2 c", "at 0 c; at 2 c",
     "at 0 b; at 2 b", "b is written while %0 in b is live"},
    {"ResultInClobberedRegister",
     "value %0 word; block 0; 0 op def:%0 clobber:a; 1 exit use:%0",
     "at 0 a; at 1 a", "at 1 a", "at 1 b", "holds no defined value"},
    {"Reload", AcrossCall,
     "at 0 a; before 1 move word @62 a; before 2 move word b @62; at 2 b",
     "b @62", "b @63", "should hold"},
    {"SlotsAreApart", TwoWords,
     "at 0 a; before 1 move word @0 a; at 1 b; before 2 move word @4 b; before "
     "2 move word a @0; at 2 a b",
     "@4", "@3", "two live values share a spill slot"},
    {"MoveIsWholeValue", TwoWords,
     "at 0 b; before 1 move word a b; at 1 b; at 2 a b", "word a b",
     "half al b", "should hold"},
    {"MoveKeepsToItsClass", TwoWords,
     "at 0 b; before 1 move word c b; at 1 b; at 2 c b", "word", "low",
     "c is not in low"},
    {"MoveNeedsARegister", AcrossCall,
     "at 0 c; before 1 move word @0 c; at 2 c", "@0 c", "@0 @4",
     "an edit has no register"},
    {"HalvesAreApart",
     "value %0 half; value %1 half; block 0; 0 op def:%0; 1 op def:%1; 2 exit "
     "use:%0 use:%1",
     "at 0 al; at 1 ah; at 2 al ah", "al ah", "al al", "should hold %1"},
    {"PairOverlapsWord",
     "value %0 word; value %1 pair; block 0; 0 op def:%0; 1 op def:%1; 2 exit "
     "use:%0",
     "at 0 a; at 1 bc; at 2 a", "bc", "ab",
     "%1 in ab is written while %0 in a is live"},
    {"NarrowWriteLosesTheRest",
     "value %0 word; value %1 half; block 0; 0 op def:%0; 1 op def:%1; 2 exit "
     "use:%0,part=2+2",
     "at 0 a; before 1 move word b a; at 1 al; at 2 a", "al; at 2 a",
     "b; at 2 b", "holds no defined value"},
    {"PartOfUse",
     "value %0 pair; value %1 word; block 0; 0 op def:%0; 1 op def:%1; 2 exit "
     "use:%0,part=4+4",
     "at 0 ab; at 1 a; at 2 ab", "at 1 a", "at 1 b",
     "should hold bytes 4-7 of %0"},
    {"PartKeepsTheRest",
     "value %0 pair; value %1 pair; value %2 word; block 0; 0 op def:%0; 1 op "
     "use:%0 def:%1,tied=0,part=0+4; 2 op def:%2; 3 exit use:%1",
     "at 0 ab; at 1 ab ab; at 2 c; at 3 ab", "at 2 c", "at 2 b",
     "should hold bytes 4-7 of %1"},
    {"Repeat",
     "value %0 word; value %1 word; block 0; 0 const def:%0; 1 const def:%1; 2 "
     "exit use:%0",
     "before 2 repeat a 0; at 2 a", "a 0", "a 1", "wrong"},
    {"CopyLeftOut",
     "value %0 word; value %1 word; block 0; 0 op def:%0; 1 copy def:%1 "
     "use:%0; 2 exit use:%0 use:%1",
     "at 0 a; at 2 a a", "a a", "a b", "should hold %1"},
    {"PhisAreParallel", Swap,
     "at 0 a b; at 2 a; at 3 b; edge 1 1 move word c a; edge 1 1 move word a "
     "b; edge 1 1 move word b c",
     "word b c", "word b a", "should hold"},
    {"AnEdgeHasItsOwnEdits", Swap,
     "at 0 a b; at 2 a; at 3 b; edge 1 1 move word c a; edge 1 1 move word a "
     "b; edge 1 1 move word b c",
     "1 1 move word b c", "1 2 move word b c", "should hold"},
    {"AnOperationIsNotLeftOut", AcrossCall, "at 0 c; at 2 c", "at 0 c;", "",
     "malformed"},
    {"GivingUp", AcrossCall, "at 0 c; at 2 c", "at 0 c", "give-up too hard",
     "gave-up"},
};

class NeutralRule : public TestWithParam<Rule> {};

TEST_P(NeutralRule, AcceptsAndRejects) {
  const Rule &Case = GetParam();
  Machine M = toy();
  std::string Right = sectionOf("answer", Case.Right);
  std::string Text =
      sectionOf("function", Case.Function) + Right +
      sectionOf("answer", replaced(Case.Right, Case.From, Case.To));
  Reader In(Text);
  std::optional<Function> F = In.readFunction(M);
  ASSERT_TRUE(F) << In.error();
  std::optional<Answer> Kept = In.readAnswer(M, *F),
                        Broken = In.readAnswer(M, *F);
  ASSERT_TRUE(Broken) << In.error();
  EXPECT_EQ(toText(outcomeOf({M, *F, *Kept}, {.Repeats = true})), "correct");
  Ruling Said = judge(M, *F, *Broken);
  EXPECT_THAT(Said.Verdict, AnyOf("wrong", "malformed", "gave-up"));
  EXPECT_THAT(Said.Diagnostic, HasSubstr(Case.Diagnostic));
}

INSTANTIATE_TEST_SUITE_P(Problems, NeutralRule, ValuesIn(Rules),
                         PrintToStringParamName());

TEST(NeutralJudge, SurvivesNonsenseThatIsBuiltInMemory) {
  Machine M = toy();
  std::string Text = sectionOf("function", AcrossCall);
  Function F = *Reader(Text).readFunction(M);
  Location C = {Location::Register, 2}, Nowhere = {Location::Register, 99};
  Answer Right = {{{C}, {}, {C}}};
  EXPECT_TRUE(judge(M, F, Right).isCorrect());
  for (const Answer &Each :
       std::vector<Answer>{{},
                           {{{C}, {}, {Nowhere}}},
                           {{{C}, {C}, {C}}},
                           {Right.Operands, {{7, {}}}},
                           {Right.Operands, {{1, {{9, C, C}}}}},
                           {Right.Operands, {{1, {{0, C, C, 0}}}}},
                           {Right.Operands, {}, {{{0, 0}, {}}}}})
    EXPECT_EQ(judge(M, F, Each).Verdict, "malformed");
  F.Instructions[0].Operands[0].Value = 5;
  EXPECT_EQ(judge(M, F, Right).Verdict, "unknown");
}

TEST(FlatFunction, IsPrintedAndVerified) {
  Machine M = toy();
  std::string Text =
      sectionOf("function", AcrossCall) +
      sectionOf("answer", "at 0 c; before 2 move word a c; at 2 a");
  Reader In(Text);
  Function F = *In.readFunction(M);
  flat::Function Flat =
      lift({M, F, *In.readAnswer(M, F)}, flat::Side::Output, Detail::Brief);
  EXPECT_EQ(flat::print(Flat),
            "block 0\n"
            "  0 barrier op; p0[0+4] = result 0 from byte 0\n"
            "  1 barrier op; p1[0+4] is lost; p2[0+4] is lost\n"
            "  2 move move; p1[0+4] = p0[0+4]\n"
            "  3 barrier op p1[0+4]\n");
  EXPECT_EQ(flat::flawOf(Flat), "");
  Flat.Transfers[0].To.Size = 2;
  EXPECT_THAT(flat::flawOf(Flat), HasSubstr("step 2 moves"));
  Flat.Steps.resize(2);
  EXPECT_EQ(flat::flawOf(Flat), "block 0 has steps that do not exist");
}

} // namespace
} // namespace rafuzz::problem
