#include "oracles/passes/PassOracle.h"
#include "tests/oracles/OracleTest.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

std::string judgeIR(StringRef Before, StringRef After) {
  LLVMContext OldContext, NewContext;
  auto Parse = [](StringRef Body, LLVMContext &Context) {
    SMDiagnostic Problem;
    auto M =
        parseAssemblyString("declare void @use(i32)\ndeclare i1 @flag()\n"
                            "define void @f(i1 %c, i1 %d, i32 %a, i32 %b) {\n" +
                                Body.str() + "\n}",
                            Problem, Context);
    EXPECT_TRUE(M && !verifyModule(*M, &errs())) << Problem.getMessage().str();
    return M;
  };
  auto Old = Parse(Before, OldContext), New = Parse(After, NewContext);
  return toText(createPhiOracle({*Old->getFunction("f")}, Detail::Explained,
                                SolverUse::Always)
                    ->judge({*New->getFunction("f")}));
}

std::string judgeCode(StringRef Before, StringRef After) {
  auto Old = parseBody(AArch64, Before), New = parseBody(AArch64, After);
  MachineFunction &From = *Old->find("f"), &To = *New->find("f");
  return toText(createPhiOracle({From.getFunction(), &From}, Detail::Explained,
                                SolverUse::Always)
                    ->judge({To.getFunction(), &To}));
}

#define USE(Value) " call void @use(i32 " Value ") "

const char Diamond[] =
    "entry: br i1 %c, label %then, label %else\n"
    "then: br label %join\n"
    "else: br label %join\n"
    "join: %v = phi i32 [%a, %then], [%b, %else]" USE("%v") "ret void";
const char FlatDiamond[] =
    "entry: %not = xor i1 %c, true br i1 %not, label %else, label %Flow\n"
    "else: br label %Flow\n"
    "Flow: %w = phi i32 [%b, %else], [undef, %entry]\n"
    "  %go = phi i1 [false, %else], [true, %entry]\n"
    "  br i1 %go, label %then, label %join\n"
    "then: br label %join\n"
    "join: %v = phi i32 [%a, %then], [%w, %Flow]" USE("%v") "ret void";

const char Swap[] =
    "entry: br label %loop\n"
    "loop: %x = phi i32 [%a, %entry], [%y, %loop] %y = phi i32 [%b, %entry], "
    "[%x, %loop]\n" USE(
        "%x") "%more = call i1 @flag() br i1 %more, label %loop, label %exit\n"
              "exit: ret void";
const char FlatSwap[] =
    "entry: br label %loop\n"
    "loop: %x = phi i32 [%a, %entry], [%p, %Flow] %y = phi i32 [%b, %entry], "
    "[%q, %Flow]\n" USE(
        "%x") "%more = call i1 @flag() %done = xor i1 %more, true br label "
              "%Flow\n"
              "Flow: %p = phi i32 [%y, %loop] %q = phi i32 [%x, %loop] br i1 "
              "%done, label %exit, label %loop\n"
              "exit: ret void";

const RuleCase OnIR[] = {
    {"Input", Diamond, FlatDiamond, "[%b, %else]", "[%a, %else]",
     "wrong: a PHI yields the wrong input"},
    {"Filler", Diamond, FlatDiamond, "[%b, %else], [undef, %entry]",
     "[undef, %else], [%b, %entry]",
     "should read %b (through %v) and reads a filler"},
    {"SkippedBlock", Diamond, FlatDiamond, "[true, %entry]", "[false, %entry]",
     "should lead to %then and leads to %join"},
    {"AddedBlock", Diamond, FlatDiamond, "[false, %else]", "[%d, %else]",
     "the new path: %entry > %else > %Flow > %then"},
    {"Inversion", Diamond, FlatDiamond, "br i1 %not", "br i1 %c",
     "wrong: the blocks run in another order"},
    {"FillerAsPredicate", Diamond, FlatDiamond, "[true, %entry]",
     "[poison, %entry]", "wrong: a filler decides a branch"},
    {"EffectInFlow", Diamond, FlatDiamond, "  br i1 %go", USE("0") "br i1 %go",
     "wrong: an effect is added, lost or changed"},
    {"LostEffect", Diamond, FlatDiamond, USE("%v"), " ",
     "stands in place of: call void @use(i32 %v)"},
    {"ParallelRead", Swap, FlatSwap, "%q = phi i32 [%x", "%q = phi i32 [%y",
     "the original path: %entry > %loop > %loop > %loop"},
    {"BackEdge", Swap, FlatSwap, "br i1 %done", "br i1 true",
     "should lead to %loop"},
    {"EndlessFlow", "entry: br label %exit\nexit: ret void",
     "entry: br label %Flow\nFlow: br i1 true, label %exit, label %Flow\nexit: "
     "ret void",
     "true", "false", "circles among flow blocks"},
    {"InvertedComparison",
     "entry: %t = icmp slt i32 %a, %b br i1 %t, label %then, label "
     "%exit\nthen: br label %exit\nexit: ret void",
     "entry: %t = icmp sge i32 %a, %b br i1 %t, label %exit, label "
     "%then\nthen: br label %exit\nexit: ret void",
     "sge", "sgt", "wrong: the blocks run in another order"},
    {"UndefinedInput",
     "entry: br i1 %c, label %then, label %join\nthen: br label %join\n"
     "join: %v = phi i32 [%a, %then], [undef, %entry]" USE("%v") "ret void",
     "entry: br i1 %c, label %then, label %join\nthen: br label "
     "%join\njoin:" USE("%a") "ret void",
     USE("%a"), USE("%b"), "should read %a (through %v) and reads %b"},
    {"UndefinedBranch",
     "entry: br i1 %c, label %odd, label %exit\nodd: br i1 undef, label %odd, "
     "label %exit\nexit: ret void",
     "entry: br i1 %c, label %odd, label %exit\nodd: br label %exit\nexit: ret "
     "void",
     "i1 %c", "i1 %d", "wrong: the blocks run in another order"},
    {"Hoisted",
     "entry: br i1 %c, label %else, label %join\nelse: %z = add i32 %a, 1 br "
     "label %join\n"
     "join: %v = phi i32 [%z, %else], [%b, %entry]" USE("%v") "ret void",
     "entry: %z = add i32 %a, 1 br i1 %c, label %else, label %join\nelse: br "
     "label %join\n"
     "join: %v = phi i32 [%z, %else], [%b, %entry]" USE("%v") "ret void",
     "[%z, %else]", "[%b, %else]",
     "wrong: a PHI loses a value that the pass has hoisted"},
    {"UnnamedBlocks", "br i1 %c, label %1, label %2\n1: ret void\n2: ret void",
     "%1 = xor i1 %c, true br i1 %1, label %Flow, label %2\n2: ret void\nFlow: "
     "br label %3\n3: ret void",
     "br i1 %1", "br i1 %c", "should lead to unnamed block"},
    {"Switch",
     "entry: switch i32 %a, label %one [i32 1, label %two]\none: ret "
     "void\ntwo: ret void",
     "entry: switch i32 %a, label %Flow [i32 1, label %two]\nFlow: br label "
     "%one\none: ret void\ntwo: ret void",
     "br label %one", "br label %two", "should lead to %one"},
    {"IrreducibleLoop",
     "entry: br i1 %c, label %p, label %q\np: br label %q\nq: br i1 %d, label "
     "%p, label %exit\nexit: ret void",
     "entry: br i1 %c, label %p, label %q\np: br label %q\nq: br i1 %d, label "
     "%p, label %exit\nexit: ret void",
     "i1 %d", "i1 false",
     "wrong: a path changes in a function with an irreducible loop"},
};

#define ENTRY "%a:gpr32 = COPY $w0; %w:gpr64 = COPY $x1;"
#define INVOKE "BL @callee, csr_aarch64_aapcs;"

const RuleCase OnCode[] = {
    {"Swap",
     ENTRY "%b:gpr32 = COPY $w2\nbb.1:\n%x:gpr32 = PHI %a, %bb.0, %y:gpr32, "
           "%bb.1; %y:gpr32 = PHI %b, %bb.0, %x, %bb.1;"
           "STRWui %x, $sp, 0; CBZW %a, %bb.1\nbb.2:\nRET_ReallyLR",
     ENTRY "%b:gpr32 = COPY $w2; %i:gpr32 = COPY %a; %j:gpr32 = COPY "
           "%b\nbb.1:\n%x:gpr32 = COPY %i; %y:gpr32 = COPY %j;"
           "STRWui %x, $sp, 0; %i = COPY %y; %j = COPY %x; CBZW %a, "
           "%bb.1\nbb.2:\nRET_ReallyLR",
     "%j = COPY %x", "%j = COPY %i", "wrong: a PHI yields the wrong input"},
    {"SplitEdgeAndSubRegister",
     ENTRY "CBZW %a, %bb.2\nbb.1:\nbb.2:\n%x:gpr32 = PHI %w.sub_32, %bb.0, %a, "
           "%bb.1; STRWui %x, $sp, 0",
     "successors: %bb.3, %bb.1\n" ENTRY
     "CBNZW %a, %bb.1\nbb.3:\n%i:gpr32 = COPY %w.sub_32; B %bb.2\n"
     "bb.1:\n%i = COPY %a\nbb.2:\n%x:gpr32 = COPY %i; STRWui %x, $sp, 0",
     "COPY %w.sub_32", "IMPLICIT_DEF", "wrong: a filler reaches a use"},
    {"CopyBeforeTheCall",
     "successors: %bb.1, %bb.2\n" ENTRY INVOKE
     "\nbb.1:\nRET_ReallyLR\nbb.2 (landing-pad):\n%x:gpr32 = PHI %a, %bb.0; "
     "STRWui %x, $sp, 0",
     "successors: %bb.1, %bb.2\n" ENTRY "%i:gpr32 = COPY %a;" INVOKE
     "\nbb.1:\nRET_ReallyLR\nbb.2 (landing-pad):\nSTRWui %i, $sp, 0",
     "%i:gpr32 = COPY %a;" INVOKE, INVOKE "%i:gpr32 = COPY %a;",
     "reads a filler"},
};

void expectBoth(const RuleCase &Case,
                std::string (*Judge)(StringRef, StringRef)) {
  EXPECT_EQ(Judge(Case.Before, Case.Before), "correct");
  EXPECT_EQ(Judge(Case.Before, Case.After), "correct");
  EXPECT_THAT(Judge(Case.Before, replaced(Case.After, Case.From, Case.To)),
              AllOf(StartsWith("wrong"), HasSubstr(Case.Rejection)));
}

class PhiRuleOnIR : public TestWithParam<RuleCase> {};
class PhiRuleOnCode : public TestWithParam<RuleCase> {};

TEST_P(PhiRuleOnIR, AcceptsOneOutputAndRejectsAnother) {
  expectBoth(GetParam(), judgeIR);
}
TEST_P(PhiRuleOnCode, AcceptsOneOutputAndRejectsAnother) {
  expectBoth(GetParam(), judgeCode);
}

INSTANTIATE_TEST_SUITE_P(Passes, PhiRuleOnIR, ValuesIn(OnIR),
                         [](const auto &Info) { return Info.param.Name; });
INSTANTIATE_TEST_SUITE_P(Passes, PhiRuleOnCode, ValuesIn(OnCode),
                         [](const auto &Info) { return Info.param.Name; });

TEST(Phi, APathThatCannotRunIsNoEvidence) {
  std::string Before =
      "entry: %low = icmp ult i32 %a, 5 br i1 %low, label %next, label %exit\n"
      "next: %high = icmp ugt i32 %a, 7 br i1 %high, label %last, label %exit\n"
      "last:" USE("1") "br label %exit\nexit: ret void";
  std::string After = replaced(Before, USE("1"), USE("2"));
  EXPECT_THAT(judgeIR(Before, After),
              StartsWith("unknown: the PHIs are not proved"));
  EXPECT_THAT(judgeIR(replaced(Before, "7", "3"), replaced(After, "7", "3")),
              StartsWith("wrong"));
}

TEST(Phi, ValuesThatAreEqualOnThePathAreNoEvidence) {
  std::string Before = "entry: %same = icmp eq i32 %a, %b br i1 %same, label "
                       "%last, label %exit\n"
                       "last:" USE("%a") "br label %exit\nexit: ret void";
  EXPECT_THAT(judgeIR(Before, replaced(Before, USE("%a"), USE("%b"))),
              StartsWith("unknown"));
}

TEST(Phi, AFaultPastTheBoundOfTheSearchIsNeverCorrect) {
  std::string Before =
      "entry: br label %loop\nloop: %p0 = phi i32 [0, %entry], [%a, %loop]\n";
  for (unsigned Link = 1; Link < 8; ++Link)
    Before += formatv("%p{0} = phi i32 [0, %entry], [%p{1}, %loop]\n", Link,
                      Link - 1);
  Before += USE("%p7") "%more = call i1 @flag() br i1 %more, label %loop, "
                       "label %exit\nexit: ret void";
  EXPECT_EQ(judgeIR(Before, Before), "correct");
  EXPECT_THAT(judgeIR(Before, replaced(Before, "[%a,", "[%b,")),
              StartsWith("unknown"));
}

TEST(Phi, AMissingBlockIsUnknown) {
  EXPECT_THAT(
      judgeIR("entry: br label %exit\nexit: ret void", "entry: ret void"),
      StartsWith("unknown: the original blocks"));
}

} // namespace
} // namespace rafuzz
