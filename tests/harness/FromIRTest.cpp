// Cases that begin as IR, and findings that are kept as IR.

#include "harness/campaign/CaseRunner.h"
#include "harness/campaign/Collector.h"
#include "tests/harness/CommandLine.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

class FromIR : public CommandLine {
protected:
  const std::string Few = " --from ir --target x86 --allocator greedy --seed 1 "
                          "--options none -j1 --json ";
};

TEST_F(FromIR, MostCasesSpillAndNoneIsUndecided) {
  json::Object Summary =
      shell(
          "rafuzz fuzz --from ir --target x86,aarch64 --allocator greedy,fast "
          "--seed 1 --cases 64 --size 60 --no-reduce --json")
          .json();
  int64_t Cases = Summary.getInteger("cases").value_or(0), Spilled = 0;
  EXPECT_GE(Cases, 56);
  EXPECT_EQ(Summary.getInteger("from_ir"), Cases);
  for (const json::Value &Row : *Summary.getArray("breakdown"))
    Spilled += Row.getAsObject()->getInteger("spilled").value_or(0);
  EXPECT_GT(2 * Spilled, Cases);
  EXPECT_THAT(*Summary.getArray("undecided"), IsEmpty());
}

TEST_F(FromIR, ADefaultCampaignHasAShareUnlessItIsToldOtherwise) {
  auto ShareWith = [&](const std::string &Option) {
    return shell("rafuzz fuzz --target x86 --allocator fast --size 5 --seed 1 "
                 "--cases 70 --no-reduce --json " +
                 Option)
        .json()
        .getInteger("from_ir");
  };
  EXPECT_EQ(ShareWith(""), 2);
  EXPECT_EQ(ShareWith("--from mir"), 0);
  EXPECT_EQ(ShareWith("--execute always"), 0);
}

TEST_F(FromIR, GenPrintsWhatLlcCompiles) {
  Reply R = shell("rafuzz gen --from ir --target aarch64 --count 3 >cases.ll;"
                  "$(head -1 cases.ll | cut -c3-) cases.ll -o -");
  EXPECT_EQ(R.Code, 0) << R.Err;
  EXPECT_THAT(R.Out, HasSubstr("f2:"));
}

TEST_F(FromIR, AFailureBeforeAllocationCostsOneCaseAndIsNoFinding) {
  writeLlc("selects-badly", R"(grep -q '^define.*@f2(' $input &&
    { echo 'LLVM ERROR: Cannot select' >&2; exit 1; }; exec llc "$@")");
  Reply R = shell("rafuzz fuzz --llc ./selects-badly --cases 5 --size 3" + Few);
  json::Object Summary = R.json();
  EXPECT_EQ(R.Code, 0) << R.Out;
  EXPECT_EQ(Summary.getInteger("cases"), 4);
  EXPECT_THAT(*Summary.getObject("failed_before_allocation"), SizeIs(1));
}

TEST(ResultOfDeath, IsNoFindingWhileInstructionsAreSelected) {
  Case C;
  C.Target = "x86";
  C.IsFromIR = true;
  Outcome Death = Outcome::of({Verdict::Crash, "Cannot select", {}});
  auto Last = std::make_unique<Activity>();
  Last->OfIR = Selection::Ahead;
  Last->Now = Stage::Preparing;
  CaseResult Early = cantFail(resultOfDeath(C, Death, *Last));
  EXPECT_EQ(Early.EarlyFailure, "Cannot select");
  EXPECT_EQ(Early.What.Result, Verdict::Unknown);

  Last->Now = Stage::Compiling;
  CaseResult Late = cantFail(resultOfDeath(C, Death, *Last));
  EXPECT_EQ(Late.EarlyFailure, "");
  EXPECT_EQ(Late.What.Result, Verdict::Crash);

  Last->Now = Stage::Preparing;
  Last->HasCompiled = true;
  Death.Cause = "killed in free";
  EXPECT_NE(cantFail(resultOfDeath(C, Death, *Last)).EarlyFailure, "");
  Last->OfIR = Selection::Done;
  EXPECT_EQ(cantFail(resultOfDeath(C, Death, *Last)).What.Result,
            Verdict::Crash);
}

TEST_F(FromIR, ACampaignThatAllocatesNothingIsNotGreen) {
  Reply R =
      shell("rafuzz fuzz --cases 3" + Few + "-- -mcpu=x86-64 -mattr=-64bit");
  EXPECT_EQ(R.json().getInteger("cases"), 0);
  EXPECT_EQ(R.Code, 3);
}

TEST_F(FromIR, AFindingIsStoredAsIRForPlainLlcAndAsMIR) {
  writeLlc("drops-spills", R"(set -o pipefail; llc "$@" |
    if [[ $* == *=none* ]]; then cat; else sed '/mr %stack.*into %stack/d'; fi)");
  Reply R =
      shell("rafuzz fuzz --llc ./drops-spills --cases 3 --size 30 --no-reduce" +
            Few + "-- -mcpu=x86-64 -O2");
  ASSERT_EQ(R.Code, 1) << R.Out << R.Err;
  std::string ID = namesIn(Folder + "/rafuzz-out/findings").front();
  std::string Stored = "rafuzz-out/findings/" + ID;
  EXPECT_THAT(read(Stored + "/repro.ll"),
              AllOf(StartsWith("; llc -mtriple=x86_64"),
                    Not(HasSubstr("-stop-")), Not(HasSubstr("-start-"))));
  for (const char *File : {"/repro.ll", "/repro.mir"})
    EXPECT_THAT(
        shell("rafuzz check --json --llc ./drops-spills " + Stored + File).Out,
        HasSubstr(ID));
  EXPECT_THAT(read("rafuzz-out/report/" + ID + "/bug.md"),
              AllOf(HasSubstr(" repro.ll -o -"), HasSubstr("define ")));
}

TEST_F(FromIR, ACaseFromIRTakesThePlaceOfOneFromMIR) {
  CampaignOptions Options;
  Options.Folder = Folder;
  CampaignListener Nobody;
  Collector Found(Options, Nobody);
  Finding F;
  F.What = {{Verdict::Crash, "killed", {}}, "", "x86", "greedy", "greedy"};
  F.Reproducer = "# llc -mtriple=x86_64\n";
  F.Reproduces = true;
  for (const char *IR : {"", "; first\n", "; second\n"}) {
    F.IR = IR;
    cantFail(Found.add(
        F.What, [&] { return F; }, /*IsPlain=*/true, /*Seconds=*/0,
        !F.IR.empty()));
  }
  EXPECT_EQ(read("findings/" + F.What.id() + "/repro.ll"), "; first\n");
  EXPECT_THAT(namesIn(Folder + "/replaced"), SizeIs(1));
}

TEST_F(FromIR, RefusesWhatNeedsMIR) {
  for (const char *Words :
       {"--mutate sample.ll --guided", "--from both --execute real",
        "--from ir --pass vec-merger", "--from c"})
    EXPECT_EQ(shell(std::string("rafuzz fuzz ") + Words).Code, 2) << Words;
}

TEST_F(FromIR, MutatesRealFunctions) {
  std::string Real = "target triple = \"x86_64\"\n"
                     "define i32 @real(i32 %v0, ptr %landmark) {\n";
  for (unsigned Line : seq(30U))
    Real += formatv("  store volatile i32 %v{0}, ptr %landmark\n"
                    "  %v{1} = mul i32 %v{0}, 7\n",
                    Line, Line + 1);
  write("real.ll", Real + "  ret i32 %v30\n}\n");
  writeLlc("keeps-inputs", R"(cat $input >>inputs; exec llc "$@")");
  Reply R = shell("rafuzz fuzz --llc ./keeps-inputs --mutate real.ll --size 3 "
                  "--cases 16" +
                  Few);
  EXPECT_EQ(R.Code, 0) << R.Out << R.Err;
  EXPECT_EQ(R.json().getInteger("from_ir"), 16);
  EXPECT_EQ(
      shell("sed -n '/^define.*%landmark/,/^}/p' inputs | grep -q ' asm '")
          .Code,
      0);
}

TEST_F(FromIR, RefusesToMutateNothing) {
  write("tiny.ll", "define void @f() { ret void }\n");
  for (const char *Words : {"tiny.ll", "nowhere", "tiny.ll --from mir"})
    EXPECT_EQ(shell(std::string("rafuzz fuzz --mutate ") + Words).Code, 2)
        << Words;
}

/// A result of `asm goto` is lost, amid things that the fault does not need.
constexpr const char *Cluttered =
    R"(; llc -mtriple=x86_64 -mcpu=haswell -regalloc=basic -join-splitedges
@table = global [2 x i32] [i32 1, i32 2]
declare fastcc i32 @callee(i64, double, ptr)
define void @other() { ret void }
define preserve_mostcc double @f(ptr %to, i32 %unused, i32 %n) optsize {
entry:
  %x = load i32, ptr @table, !range !{i32 0, i32 9}
  switch i32 %n, label %work [i32 1, label %idle
                              i32 2, label %idle]
idle:
  store i32 %x, ptr %to
  ret double 1.0
work:
  %y = call fastcc i32 @callee(i64 3, double 0.0, ptr %to)
  %r = callbr {i32, double} asm sideeffect "", "=r,=&x,0,1,r,!i,~{rsi},~{memory}"(i32 %y, double 0.0, i32 %x)
      to label %idle [label %taken]
taken:
  %value = extractvalue {i32, double} %r, 1
  ret double %value
}
)";

TEST_F(FromIR, ReduceKeepsIRUnderThatName) {
  SKIP_IF_FIXED("../findings/x86-spiller-asm-goto-result.ll", "wrong");
  write("in.ll", Cluttered);
  Reply R = shell("rafuzz reduce in.ll -o small.ll --json");
  ASSERT_EQ(R.Code, 0) << R.Err;
  EXPECT_EQ(R.json().getString("language"), "ir");
  EXPECT_LE(R.json().getInteger("instructions").value_or(99), 4);
  EXPECT_THAT(
      read("small.ll"),
      AllOf(StartsWith("; llc -mtriple=x86_64 -regalloc=basic\n"),
            Not(ContainsRegex("table|other|switch|unused|optsize|cc |rsi|"
                              "haswell|poison|undef|i32"))));
  EXPECT_EQ(shell("rafuzz check small.ll").Code, 1);
}

TEST_F(FromIR, AStoredFindingIsReducedInBothLanguages) {
  SKIP_IF_FIXED("../findings/x86-spiller-asm-goto-result.ll", "wrong");
  write("in.ll", Cluttered);
  Reply R = shell("rafuzz check in.ll --out out --no-reduce >/dev/null;"
                  "cp out/findings/*/repro.ll whole.ll; rafuzz reduce out >&2;"
                  "cp out/findings/*/repro.* .");
  ASSERT_EQ(R.Code, 0) << R.Err;
  EXPECT_THAT(read("whole.ll"), HasSubstr("switch"));
  EXPECT_THAT(read("repro.ll"),
              AllOf(HasSubstr("callbr"), Not(HasSubstr("switch"))));
  EXPECT_THAT(read("repro.mir"), HasSubstr("INLINEASM_BR"));
  EXPECT_THAT(shell("rafuzz check repro.ll repro.mir --json").results(),
              AllOf(SizeIs(2), Each(HasSubstr("wrong"))));
}

} // namespace
} // namespace rafuzz
