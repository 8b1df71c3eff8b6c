// What excuses a failure, and what does not.

#include "harness/triage/Catalogue.h"
#include "harness/triage/Census.h"
#include "harness/triage/Expectation.h"
#include "support/Files.h"
#include "tests/harness/CommandLine.h"
#include "tests/oracles/OracleTest.h"

#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

std::vector<std::string> bugsWithReproducers() {
  std::vector<std::string> Names;
  for (const KnownBug &Bug : knownBugs())
    if (!StringRef(Bug.Titles).contains(TargetLimit))
      Names.push_back(Bug.Name);
  return Names;
}

class EachBug : public CommandLine, public WithParamInterface<std::string> {};

TEST_P(EachBug, IsRecognizedInItsReproducerOnTheVersionsThatHaveIt) {
  const KnownBug &Bug = *find_if(knownBugs(), [](const KnownBug &Each) {
    return Each.Name == GetParam();
  });
  ASSERT_THAT(Bug.Files, Not(IsEmpty()));
  std::string Path = RAFUZZ_SOURCE_DIR "/corpus/" + Bug.Files.front();
  EXPECT_TRUE(Regex(Bug.Titles).isValid() &&
              (Bug.Sign.empty() || Regex(Bug.Sign).isValid()));
  std::string Text = cantFail(readFile(Path));
  for (unsigned Version : {22U, LastRelease, LastRelease + 1})
    if (StringRef Expected = expectationIn(Text, Version); !Expected.empty())
      EXPECT_EQ(Bug.isIn(Version), Expected != "correct") << Version;
  Reply R =
      shell("rafuzz check --json --timeout 2 --no-reduce --out out " + Path);
  if (R.Code != 1 || (expectationIn(Text, LLVM_VERSION_MAJOR).empty() &&
                      !StringRef(Text).contains(" with assertions\n")))
    GTEST_SKIP() << "this LLVM does not show it";
  EXPECT_THAT(R.Out, HasSubstr(R"("name": ")" + GetParam() + '"'));
}

INSTANTIATE_TEST_SUITE_P(Catalogue, EachBug, ValuesIn(bugsWithReproducers()),
                         nameOfTest);

using Recognition = CommandLine;

TEST_F(Recognition, AStrayProbeIsNewsInAFunctionWithoutProbes) {
  write("f.ll", R"(target triple = "x86_64-linux-gnu"
declare void @g()
define void @f() nounwind {
  call void @g()
  ret void
})");
  writeLlc(
      "probing",
      R"(llc "$@" | sed '/frame-setup PUSH/a\    STACKALLOC_W_PROBING 8, implicit-def $rsp')");
  Reply R = shell("rafuzz check --json --no-reduce --out out --llc ./probing "
                  "f.ll -- -stop-after=prologepilog");
  EXPECT_THAT(R.Out, AllOf(HasSubstr("the subtarget has no such instruction"),
                           HasSubstr(R"("pass": "prologepilog")"),
                           Not(HasSubstr("known-bug"))));
}

// This case runs out of registers under its -stress-regalloc, and is wrong
// without.
TEST_F(Recognition, ACaseIsExaminedWithoutTheOptionThatLeftNothingToJudge) {
  if (LLVM_VERSION_MAJOR != 22)
    GTEST_SKIP() << "the case is one of LLVM 22";
  Reply R = shell(
      "rafuzz fuzz --json --no-reduce -j1 --target riscv64 --allocator greedy "
      "--seed 3666660387 --cases 1364 --shard 1363/1364");
  EXPECT_THAT(R.Out, HasSubstr("riscv-vector-slot-over-routine-saves"));
}

TEST(Catalogue, ReadsAPartThroughACopyOfTheReadersClass) {
  auto Parsed =
      parseBody(X86, "%0:vr256x = IMPLICIT_DEF; %1:vk16wm = IMPLICIT_DEF;"
                     "%2:vr128x = IMPLICIT_DEF;"
                     "%3:vr128x = VMOVDQA64Z128rrk %2, %1, %0.sub_xmm; RET 0");
  MachineFunction &MF = *Parsed->find("f");
  EXPECT_TRUE(partAddedTo(MF));
  EXPECT_EQ(compat::verifierReport(MF), "");
}

TEST(Catalogue, BlamesCommutingOnlyWhereACopyReadsWhatMayBeCommuted) {
  auto Acts = [](const std::string &Operation, const std::string &Reader) {
    auto Parsed =
        parseBody(X86, "%0:gr64 = IMPLICIT_DEF; %1:gr64 = IMPLICIT_DEF;"
                       "%2:gr64 = " +
                           Operation +
                           " %0, %1, implicit-def dead $eflags;"
                           "$rax = " +
                           Reader + " %2; RET 0, $rax");
    MachineFunction &MF = *Parsed->find("f");
    bool HasActed = copyOfCommutableResult(MF);
    EXPECT_EQ(compat::verifierReport(MF), "");
    return HasActed;
  };
  EXPECT_TRUE(Acts("ADD64rr", "COPY"));
  EXPECT_FALSE(Acts("SUB64rr", "COPY"));
  EXPECT_FALSE(Acts("ADD64rr", "MOV64rr"));
}

TEST(Catalogue, IsWhatTheManualCounts) {
  EXPECT_THAT(cantFail(readFile(RAFUZZ_SOURCE_DIR "/docs/findings.md")),
              HasSubstr(censusInMarkdown(knownBugs())))
      << "run scripts/update-findings";
}

TEST(Catalogue, NamesEveryFileOfTheFindings) {
  std::vector<std::string> Named;
  for (const KnownBug &Bug : knownBugs())
    for (StringRef File : Bug.Files)
      if (File.consume_front("findings/"))
        Named.push_back(File.str());
  EXPECT_THAT(namesIn(RAFUZZ_SOURCE_DIR "/corpus/findings"),
              UnorderedElementsAreArray(Named));
}

TEST(Catalogue, SaysWhatIsWrongWithAFile) {
  auto ProblemOf = [](StringRef Versions, StringRef Trigger) {
    return toString(KnownBug::read("a", ("summary: b\nversions: " + Versions +
                                         "\nrecognize: {titles: c, remove: " +
                                         Trigger + "}")
                                            .str())
                        .takeError());
  };
  EXPECT_EQ(ProblemOf("19 to main", "bundle"), "");
  EXPECT_EQ(ProblemOf("22", "bungle"), "corpus/bugs/a.yaml: no such trigger");
  EXPECT_THAT(ProblemOf("23 to 22", "bundle"),
              HasSubstr("versions are written"));
}

TEST(Catalogue, HasABugOnlyForItsVersions) {
  Outcome Failure{
      {Verdict::Wrong, "a result differs from its tied, undefined input", {}},
      "f",
      "x86",
      "fast",
      "regallocfast"};
  EXPECT_THAT(bugsThatShowAs(Failure, 23), SizeIs(1));
  EXPECT_THAT(bugsThatShowAs(Failure, 24), IsEmpty());
}

TEST(Catalogue, AsksMoreOfWrongCodeThanItsSignature) {
  std::vector<StringRef> Unproved;
  for (const KnownBug &Bug : knownBugs())
    if (StringRef(Bug.Titles).contains("wrong in") && !Bug.Remove &&
        Bug.Cure.empty() && Bug.Sign.empty())
      Unproved.push_back(Bug.Name);
  // LLVM has no check against that one, so its rules have no other cause.
  EXPECT_THAT(Unproved, ElementsAre("aarch64-loh-unsound"));
}

class Triaged : public CommandLine {
protected:
  void SetUp() override {
    CommandLine::SetUp();
    writeLlc("drops-spills", R"(set -o pipefail; llc "$@" |
      if [[ $* == *=none* ]]; then cat; else sed '/MOV64mr %stack.*into %stack/d'; fi)");
  }

  /// For each finding: its unexplained cases, and the kinds of its excuses.
  static std::vector<std::string> excusesIn(const Reply &R) {
    std::vector<std::string> Lines;
    json::Object Whole = R.json();
    for (const json::Value &Each : *Whole.getArray("findings")) {
      const json::Object &Fields = *Each.getAsObject();
      Lines.emplace_back(Fields.getInteger("unexplained") > 0 ? "new" : "");
      for (const json::Value &Why : *Fields.getArray("excused"))
        Lines.back() += *Why.getAsObject()->getString("kind");
    }
    return Lines;
  }

  const std::string Few = " --target x86 --allocator fast --options none "
                          "--size 8 --seed 1 --cases 2 -j1 --no-reduce ";
};

TEST_F(Triaged, TheSignatureOfAKnownBugExcusesNothing) {
  write("known", "known bugs\n");
  Reply R =
      shell("rafuzz fuzz --json --suppress known --llc ./drops-spills" + Few);
  EXPECT_EQ(R.Code, 1);
  EXPECT_THAT(
      R.Out,
      HasSubstr("wrong in regallocfast (x86): a use reads the wrong value"));
  EXPECT_THAT(excusesIn(R), Each("new"));
  EXPECT_THAT(R.Err, Not(HasSubstr("warning")));
}

TEST_F(Triaged, AnAsmGotoExcusesOnlyWhatIsWrittenAfterIt) {
  SKIP_IF_FIXED("../findings/aarch64-split-after-asm-goto.mir", "wrong");
  // Every reload is lost in a function that has an asm goto.
  writeLlc("faulty",
           R"(set -o pipefail; grep -q INLINEASM_BR $input || exec llc "$@"
    llc "$@" | sed -E '/= (LD|frame-destroy LD).*from %stack/d')");
  EXPECT_THAT(
      shell("rafuzz check --json --no-reduce --out out --llc ./faulty "
            "$CORPUS/../findings/aarch64-split-after-asm-goto.mir")
          .Out,
      AllOf(HasSubstr(R"("verdict": "wrong")"), Not(HasSubstr("known-bug"))));
}

TEST_F(Triaged, OneKnownBugMayHideTheSignOfAnother) {
  if (LLVM_VERSION_MAJOR < 22 || LLVM_VERSION_MAJOR > 23)
    GTEST_SKIP() << "this LLVM lacks one of the two";
  // The slot of v24 to v31 overlaps the return address, and v1 is not saved.
  write("two.ll", R"(; llc -mtriple=riscv64 -mattr=+v,+save-restore
define riscv_vector_cc void @f() nounwind {
  call <vscale x 16 x i8> asm sideeffect "", "={v0}"()
  call <vscale x 64 x i8> asm sideeffect "", "={v24},~{x8}"()
  ret void
})");
  EXPECT_THAT(shell("rafuzz check --json --no-reduce --out out two.ll").Out,
              HasSubstr(R"("name": "riscv-vector-slot-over-routine-saves")"));
}

TEST_F(Triaged, ASplitAfterACallThatUnwindsIsTheBugOfAsmGoto) {
  write("pad.mir", R"(# llc -mtriple=riscv64 -mattr=+v -start-before=greedy
---
name: f
tracksRegLiveness: true
frameInfo: {adjustsStack: true, hasCalls: true}
body: |
  bb.0:
    successors: %bb.2, %bb.1
    undef %0.sub_vrm1_3:vrn5m1nov0 = VL1RE8_V $x0
    PseudoCALL target-flags(riscv-call) &g, csr_ilp32d_lp64d, implicit-def dead $x1
    %0.sub_vrm1_1:vrn5m1nov0 = COPY %0.sub_vrm1_3
  bb.1:
    PseudoRET
  bb.2 (landing-pad):
    VS1R_V %0.sub_vrm1_3, $x0
    PseudoRET
...
)");
  EXPECT_THAT(shell("rafuzz check --json --no-reduce --out out pad.mir").Out,
              HasSubstr(R"("name": "aarch64-split-after-asm-goto")"));
}

TEST_F(Triaged, AnOldListStillWorksAndGetsAWarning) {
  write("known", "crash in greedy\r\nbb6b8225fd05  # wrong in regallocfast "
                 "(x86)\r\n(x86)\r\n");
  Reply R = shell("rafuzz fuzz --suppress known --llc ./drops-spills" + Few);
  EXPECT_EQ(R.Code, 0);
  EXPECT_THAT(R.Err, HasSubstr("known: lines 2, 3 can hide new wrong code"));
}

TEST_F(Triaged, WhatFailsAlikeOnTheReferenceIsOld) {
  std::string Command = "rafuzz fuzz --json --llc ./drops-spills" + Few;
  Reply Old = shell(Command + "--reference ./drops-spills");
  EXPECT_EQ(Old.Code, 0) << Old.Err;
  EXPECT_THAT(excusesIn(Old), AllOf(Not(IsEmpty()), Each("reference")));
  // The folder has the signature by now, and must get the new case.
  Reply New = shell(Command + "--reference llc");
  EXPECT_EQ(New.Code, 1);
  EXPECT_THAT(shell("cat rafuzz-out/findings/*/finding.json").Out,
              Not(HasSubstr("excuse")));
  EXPECT_THAT(shell(Command + "--reference true").Err,
              HasSubstr("does not answer -version"));
}

TEST_F(Triaged, AReferenceThatTrustsTheGuiltyPassDoesNotLackTheBug) {
  SKIP_IF_FIXED("../findings/x86-vzeroupper-after-restore.ll", "wrong");
  Reply R = shell(R"(for n in 1 2 3 4 5 6 7 8 9; do
      grep -v '^; expect' $CORPUS/../findings/x86-vzeroupper-after-restore.ll >$n.ll; done
    rafuzz replay ?.ll --record state --reference llc >&2; rafuzz report state)");
  EXPECT_THAT(R.Out, HasSubstr("0 new, 0 back again, 1 known"));
}

TEST_F(Triaged, ACrashThatNeedsAnotherFunctionIsNotFlaky) {
  Reply R = shell("rafuzz replay --record state $(dirname "
                  "$CORPUS)/*/x86-ipra-x87*.ll; rafuzz report state");
  EXPECT_THAT(R.Out, AllOf(HasSubstr(" known"), Not(HasSubstr("flaky"))));
}

TEST_F(Triaged, PlainFuzzStoresAKnownBugAndFails) {
  std::string Command = "rafuzz fuzz --target r600 --size 20 --allocator basic "
                        "--seed 1 --cases 3 --no-reduce ";
  Reply R = shell(Command + "-- -stress-regalloc=2");
  EXPECT_EQ(R.Code, 1);
  EXPECT_THAT(R.Out, AllOf(HasSubstr("Findings: 0 new, 0 back again, 1 known"),
                           HasSubstr(" r600-target-cannot-spill: "),
                           Not(HasSubstr("stored in"))));
  EXPECT_THAT(read("rafuzz-out/index.html"),
              HasSubstr("0 new, 0 back again, 1 known"));
  EXPECT_THAT(namesIn(Folder + "/rafuzz-out/findings"), Not(IsEmpty()));
  EXPECT_EQ(shell(Command + "--reference llc -- -stress-regalloc=2").Code, 0);
}

TEST_F(Triaged, WhatDoesNotReproduceIsListedAndIsNotRed) {
  writeLlc("once", R"(
    [[ ! -e spent && -s $input && $* == *stop-after=regallocfast* ]] &&
      { touch spent; echo 'LLVM ERROR: by chance' >&2; exit 134; }
    exec llc "$@")");
  Reply R = shell("rafuzz fuzz --json --llc ./once" + Few + "--cases 1");
  EXPECT_EQ(R.Code, 0) << R.Err;
  EXPECT_THAT(excusesIn(R), ElementsAre("flaky"));
  R = shell("touch known; rafuzz report rafuzz-out --baseline known");
  EXPECT_EQ(R.Code, 0);
  EXPECT_THAT(R.Out, StartsWith("flaky "));
}

TEST_F(Triaged, ACrashThatKeepsComingAfterAnotherFunctionIsNew) {
  writeLlc("stale", R"(second=$(sed -n 's/^name: *//p' $input | sed -n 2p)
    [[ $second && $* == *stop-after* && $* != *=none* ]] || exec llc "$@"
    printf "Stack dump:\n0.\tRunning pass 'Fast Register Allocator'" >&2
    echo " on function '@$second'" >&2
    kill -SEGV $$)");
  std::string Many = Few + "--cases 24";
  EXPECT_EQ(shell("rafuzz fuzz --llc ./stale --reference llc" + Many).Code, 1);
  EXPECT_EQ(shell("rafuzz compare --llc llc --llc ./stale" + Many).Code, 1);
}

TEST_F(Triaged, ACrashThatNamesNoPassMayBeOld) {
  writeLlc("silent", R"([[ $* == *stop-after* && $* != *=none* ]] &&
    grep -qE '^name: +f1$' $input && kill -SEGV $$; exec llc "$@")");
  std::string Command =
      "rafuzz fuzz --json --llc ./silent" + Few + "--cases 12";
  EXPECT_THAT(excusesIn(shell(Command + " --reference ./silent --out old")),
              ElementsAre("reference"));
  EXPECT_THAT(excusesIn(shell(Command + " --reference llc")),
              ElementsAre("new"));
}

TEST_F(Triaged, TheShippedBaselineLeavesLostSpillsRed) {
  Reply R = shell("mkdir corpus; " RAFUZZ_SOURCE_DIR
                  "/scripts/nightly --rafuzz rafuzz "
                  "--corpus corpus --llc ./drops-spills" +
                  Few);
  EXPECT_EQ(R.Code, 1) << R.Err;
  EXPECT_THAT(R.Err, Not(HasSubstr("can hide")));
}

} // namespace
} // namespace rafuzz
