// No command reports success on what it did not judge.

#include "harness/triage/Expectation.h"
#include "reports/CampaignSummary.h"
#include "reports/Gaps.h"
#include "reports/Outcome.h"
#include "tests/harness/CommandLine.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

class FalseGreen : public CommandLine {
protected:
  /// A stand-in that tells about itself as llc does, and otherwise does \p Act.
  void writeImpostor(const std::string &Name, const std::string &Act) const {
    writeLlc(
        Name,
        R"(case "$*" in *-version* | *help* | *debug-pass* | *run-pass=none*) exec llc "$@" ;; esac
)" + Act);
  }
};

const std::string Few =
    " --seed 1 --options none --no-reduce -j1 --size 30 --allocator fast ";

TEST(Outcome, IsUnknownUntilItIsJudged) {
  EXPECT_EQ(Outcome().Result, Verdict::Unknown);
}

TEST_F(FalseGreen, CompareSaysWhichTargetItDidNotCompare) {
  writeImpostor(
      "x86-only",
      R"([[ $* == *aarch64* ]] && { echo 'error: no such target' >&2; exit 1; }
    exec llc "$@")");
  Reply R = shell("rafuzz compare --llc llc --llc ./x86-only --target "
                  "x86,aarch64 --cases 6" +
                  Few);
  EXPECT_EQ(R.Code, 3) << R.Err;
  EXPECT_THAT(R.Out, AllOf(Not(HasSubstr("nothing broke")),
                           HasSubstr("aarch64, fast: 3 of 3")));
}

TEST_F(FalseGreen, InvalidCodeIsWhatBroke) {
  writeLlc("invalid", R"(set -o pipefail; llc "$@" |
    sed -E '/store \(s64\) into %stack\./s/MOV64mr %stack\.[0-9]+,/MOV64mr %stack.999,/')");
  Reply R = shell(
      "rafuzz compare --json --llc llc --llc ./invalid --target x86 --cases 6" +
      Few);
  EXPECT_EQ(R.Code, 1) << R.Err;
  EXPECT_THAT(R.Out, HasSubstr("use of undefined stack object"));
}

TEST_F(FalseGreen, ACampaignThatDecidesNothingFails) {
  writeImpostor("silent", "exit 0");
  Reply R = shell("rafuzz fuzz --llc ./silent --target x86 --cases 4" + Few);
  EXPECT_EQ(R.Code, 3) << R.Err;
  EXPECT_THAT(R.Out, HasSubstr("4 of 4 cases were not decided"));
}

TEST(Gaps, AHandfulOfCasesIsNoneInALongRun) {
  auto GapsWith = [](uint64_t Others, uint64_t Undecided) {
    return findGaps(
        {{"x86", "greedy", Others, 0}, {"r600", "fast", 6, Undecided}},
        Expectation::EveryTarget, "decided");
  };
  EXPECT_THAT(GapsWith(30'000, 1), IsEmpty());
  EXPECT_THAT(GapsWith(30'000, 6), SizeIs(1));
  EXPECT_THAT(GapsWith(30, 1), SizeIs(1));
}

TEST(Gaps, UndecidedCasesDoNotShowThatAPairingWasTried) {
  std::vector<PairingCount> Pairings = {{"x86", "greedy", 30'000, 0},
                                        {"r600", "fast", 2, 2}};
  EXPECT_THAT(findGaps(Pairings, Expectation::EveryTarget, "decided"),
              ElementsAre("r600: no case was decided"));
  Pairings.push_back({"r600", "basic", 1, 0});
  EXPECT_THAT(findGaps(Pairings, Expectation::EveryTarget, "decided"),
              IsEmpty());
  EXPECT_THAT(findGaps(Pairings, Expectation::EveryAllocator, "decided"),
              ElementsAre("r600, fast: no case was decided"));
}

TEST_F(FalseGreen, ACampaignWithoutAnAnswerFails) {
  writeImpostor("asleep", "exec sleep 600");
  Reply R = shell("rafuzz fuzz --llc ./asleep --target x86 --time 1s" + Few);
  EXPECT_EQ(R.Code, 3) << R.Err;
  EXPECT_THAT(R.Out, HasSubstr("no case was decided"));
}

TEST_F(FalseGreen, AnLlcThatAllocatesNothingIsWrong) {
  writeImpostor("idle", "cat");
  Reply R = shell("llc sample.ll -stop-before=detect-dead-lanes -o s.mir; "
                  "rafuzz check --llc ./idle s.mir");
  EXPECT_THAT(R.Out, AllOf(HasSubstr("a virtual register is left"),
                           HasSubstr("0 correct, 2 wrong")));
  EXPECT_EQ(shell("rafuzz fuzz --llc ./idle --target x86 --cases 2" + Few).Code,
            1);
}

TEST_F(FalseGreen, AnLlcThatSkipsALaterPassIsWrong) {
  writeImpostor(
      "unexpanded",
      R"(exec llc "${@/stop-after=unpack-mi-bundles/stop-before=$EXPANSION}")");
  EXPECT_THAT(shell("rafuzz check --llc ./unexpanded sample.ll").Out,
              HasSubstr("a copy is left after expansion"));
}

TEST_F(FalseGreen, InterproceduralAllocationExcusesNoExportedFunction) {
  writeImpostor("careless", R"(llc "$@" | sed '/$rbx = frame-destroy POP/d')");
  EXPECT_THAT(
      shell("rafuzz check --json --llc ./careless sample.ll -- -enable-ipra")
          .results(),
      ElementsAre("sum wrong prologepilog", "twice correct"));
}

TEST_F(FalseGreen, AFunctionThatLlcLosesIsUnknown) {
  writeImpostor("renaming", R"(sed s/@twice/@other.name/ | llc "$@")");
  EXPECT_THAT(shell("rafuzz check --json --llc ./renaming sample.ll").results(),
              ElementsAre("sum correct", "twice unknown"));
}

TEST_F(FalseGreen, AnAssignmentThatIsNeverWrittenIsUnknown) {
  for (std::string Option : {"", "--llc llc"})
    EXPECT_THAT(shell("rafuzz check --json sample.ll " + Option +
                      " -- -stop-after=greedy")
                    .results(),
                ElementsAre("sum unknown", "twice unknown"));
}

TEST_F(FalseGreen, VerifySaysWhenItSawNoAllocation) {
  EXPECT_THAT(shell("llc sample.ll -stop-before=phi-node-elimination -o s.mir; "
                    "rafuzz verify s.mir s.mir")
                  .Err,
              HasSubstr("s.mir still has virtual registers"));
}

TEST_F(FalseGreen, ReplayDoesNotPassWhatItsOraclesCannotSee) {
  if (!StringRef(
           shell("rafuzz check --json $INPUTS/aarch64-latent-interference.mir")
               .Out)
           .contains(R"("latent": true)"))
    GTEST_SKIP() << "this LLVM lacks the fault";
  Reply R =
      shell("rafuzz replay --llc llc $INPUTS/aarch64-latent-interference.mir");
  EXPECT_EQ(R.Code, 125);
  EXPECT_THAT(R.Out, HasSubstr("only the interference oracle"));
  EXPECT_EQ(
      shell(
          "rafuzz replay --llc llc $INPUTS/aarch64-latent-interference.mir -- "
          "-start-after=twoaddressinstruction -stop-after=register-coalescer")
          .Code,
      125);
  // Here the fault is only in the part that the given stop adds.
  EXPECT_EQ(shell("sed '1s/=machinelicm/=machine-scheduler/; "
                  "1s/-start-after/-start-before/' "
                  "$INPUTS/aarch64-latent-interference.mir >f.mir; "
                  "rafuzz replay --llc llc f.mir")
                .Code,
            0);
  EXPECT_EQ(shell("rafuzz replay --llc llc f.mir -- "
                  "-start-after=machine-scheduler -stop-after=machinelicm")
                .Code,
            125);
}

TEST_F(FalseGreen, ReplayDoesNotPassAStoredFindingThatItCannotSee) {
  for (std::string Field : {R"("latent": true)", R"("reproduces": false)"}) {
    Reply R = shell("mkdir -p f; rafuzz gen --target x86 --seed 1 --size 10 "
                    ">f/repro.mir; echo '{\"format\": 1, \"id\": \"0\", " +
                    Field + "}' >f/finding.json; rafuzz replay --llc llc f");
    EXPECT_EQ(R.Code, 125) << Field << R.Err;
  }
}

TEST_F(FalseGreen, ReplayDoesNotPassAFaultInAPassThatItTrusts) {
  write("x87.ll", "define x86_fp80 @f(x86_fp80 %a) {\n  %b = fadd x86_fp80 %a, "
                  "%a\n  ret x86_fp80 %b\n}\n");
  shell("mkdir f; { echo '# llc -mtriple=x86_64 -start-before=greedy'; llc "
        "-mtriple=x86_64 x87.ll -stop-before=greedy -o -; } >f/repro.mir");
  std::string Blamed = "x86-fp-stackifier";
  auto Replay = [&](const std::string &Fields) {
    write("f/finding.json", R"({"format": 1, "id": "0", "function": "f",
      "target": "x86", "allocator": "greedy", "pass": ")" +
                                Blamed + "\", " + Fields + "}");
    return shell("rafuzz replay f");
  };
  Reply R = Replay(R"("verdict": "wrong")");
  EXPECT_EQ(R.Code, 3) << R.Err;
  EXPECT_THAT(R.Out, HasSubstr("which had the fault, is taken on trust"));
  EXPECT_EQ(Replay(R"("verdict": "crash")").Code, 0);
  EXPECT_EQ(
      Replay(R"("verdict": "wrong", "trusted": ["x86-fp-stackifier"])").Code,
      0);

  Blamed = "";
  EXPECT_EQ(Replay(R"("verdict": "wrong")").Code, 3);
  EXPECT_EQ(
      Replay(R"("verdict": "wrong", "trusted": ["x86-fp-stackifier"])").Code,
      0);
}

TEST_F(FalseGreen, ReplayDoesNotPassAFaultInAPassThatItCannotName) {
  write("swap.ll", R"(target triple = "riscv64"
define void @f(ptr %p, i64 %old, i64 %new) "target-features"="+a" {
  cmpxchg ptr %p, i64 %old, i64 %new seq_cst seq_cst
  ret void
})");
  shell("mkdir f; { echo '# llc -mtriple=riscv64 "
        "-start-before=detect-dead-lanes'; llc "
        "swap.ll -stop-before=detect-dead-lanes -o -; } >f/repro.mir");
  auto Replay = [&](const std::string &Pass) {
    write("f/finding.json", R"({"format": 1, "id": "0", "function": "f",
      "target": "riscv", "allocator": "greedy", "verdict": "wrong", "pass": ")" +
                                Pass + "\"}");
    return shell("rafuzz replay f --llc llc").Code;
  };
  EXPECT_EQ(Replay("greedy"), 0);
  EXPECT_EQ(Replay("spiller"), 0);
  EXPECT_EQ(Replay("riscv-expand-atomic-pseudo"), 125);
  for (const std::string Rest :
       {"", R"(, "verdict": "wrong")",
        R"(, "verdict": "wrong", "pass": "riscv-expand-atomic-pseudo")"}) {
    write("f/finding.json", R"({"format": 1, "id": "0")" + Rest + "}");
    EXPECT_EQ(shell("rafuzz replay f --llc llc").Code, 125) << Rest;
  }
}

TEST_F(FalseGreen, ReplayDoesNotPassAFaultThatItsFlagsLeaveOut) {
  shell("{ echo '; llc -stop-after=virtregrewriter'; cat sample.ll; } >f.ll");
  writeImpostor("dying", R"([[ $* == *=virt*rewriter* ]] && kill -SEGV $$
    exec llc "$@")");
  auto Replay = [&](const std::string &Llc, const std::string &Stop) {
    return shell("rafuzz replay f.ll --llc " + Llc + " -- -stop-after=" + Stop);
  };
  for (std::string Stop : {"register-coalescer", "virtregrewriter",
                           "stack-slot-coloring", "prologepilog"})
    EXPECT_EQ(Replay("llc", Stop).Code, 0) << Stop;
  EXPECT_EQ(Replay("./dying", "virtregrewriter").Code, 1);
  Reply R = Replay("./dying", "register-coalescer");
  EXPECT_EQ(R.Code, 125);
  EXPECT_THAT(R.Out, HasSubstr("between its own start and stop"));
  EXPECT_EQ(shell("rafuzz replay f.ll -- -stop-before=prologepilog").Code, 0);
}

TEST_F(FalseGreen, ReplayDoesNotPassWrongCodeThatItsFlagsKeepFromBeingMade) {
  write("pair.ll", R"(define void @f(i64 %a, i64 %b) {
  call void asm sideeffect "", "r,r"(i64 %a, i64 %b)
  ret void
})");
  auto Replay = [&](const std::string &Own, const std::string &Given) {
    shell("mkdir -p f; { echo '# llc -mtriple=x86_64 -start-before=greedy " +
          Own +
          "'; llc -mtriple=x86_64 pair.ll -stop-before=greedy -o -; } "
          ">f/repro.mir");
    write("f/finding.json", R"({"format": 1, "id": "0", "pass": "greedy"})");
    return shell("rafuzz replay f -- " + Given);
  };
  Reply R = Replay("", "-stress-regalloc=1");
  EXPECT_EQ(R.Code, 3);
  EXPECT_THAT(R.Out, HasSubstr("too few registers"));
  EXPECT_EQ(shell("rafuzz replay f/repro.mir -- -stress-regalloc=1").Code, 3);
  EXPECT_EQ(Replay("-stress-regalloc=1", "").Code, 0);
  EXPECT_EQ(shell("rafuzz replay f/repro.mir").Code, 0);
}

TEST_F(FalseGreen, ReplayDoesNotCallAFileForAnotherLLVMDamaged) {
  auto ReplayFor = [&](unsigned Version) {
    shell("{ echo '; expect " +
          (Version > LastRelease ? "main" : std::to_string(Version)) +
          ": crash'; echo 'older syntax'; } >f.ll");
    return shell("rafuzz replay f.ll").Code;
  };
  EXPECT_EQ(ReplayFor(18), 3);
  EXPECT_EQ(ReplayFor(LLVM_VERSION_MAJOR), 2);
}

TEST(Gaps, MostCasesFromIRMustReachAllocation) {
  auto GapsWith = [](uint64_t Reached, uint64_t Lost) {
    CampaignSummary Summary;
    Summary.Pairings.resize(1);
    Summary.Pairings.back().Verdicts.add(Verdict::Correct, Reached);
    Summary.FromIR = Reached;
    Summary.EarlyFailures["Cannot select"] = Lost;
    return Summary.gaps();
  };
  EXPECT_THAT(GapsWith(1000, 100), IsEmpty());
  EXPECT_THAT(GapsWith(2, 5), IsEmpty());
  EXPECT_THAT(GapsWith(10, 100), ElementsAre(HasSubstr("100 of 110 cases")));
}

TEST_F(FalseGreen, AMistakeStopsABisection) {
  for (std::string Rest : {"absent.mir --llc llc", "sample.ll --lcc llc"})
    EXPECT_EQ(shell("rafuzz replay --bisect " + Rest).Code, 255) << Rest;
  EXPECT_EQ(shell("rafuzz replay --bisect sample.ll --llc llc").Code, 0);
}

TEST_F(FalseGreen, CheckCompilesAsClangWouldAndSaysHow) {
  write(
      "pic.ll",
      std::string(SampleIR) +
          "!llvm.module.flags = !{!0}\n!0 = !{i32 8, !\"PIC Level\", i32 2}\n");
  for (std::string Option : {"", " --llc llc"}) {
    EXPECT_THAT(shell("rafuzz check $INPUTS/x86-optnone.ll" + Option).Err,
                HasSubstr("x86_64-linux-gnu, -O0, fast\n"));
    EXPECT_THAT(
        shell("rafuzz check $INPUTS/x86-optnone.ll" + Option + " -- -O2").Err,
        HasSubstr("-O2, greedy\n"));
    EXPECT_EQ(shell("rafuzz check pic.ll" + Option).Err,
              "pic.ll: x86_64-linux-gnu, -O2, greedy, pic\n");
  }
}

TEST_F(FalseGreen, ACrashShowsThoughTheCallerIgnoresChildren) {
  writeImpostor("dying",
                R"([[ $* == *stop-after* ]] && kill -SEGV $$; exec llc "$@")");
  EXPECT_THAT(shell("env --ignore-signal=CHLD rafuzz check --json --llc "
                    "./dying sample.ll")
                  .results(),
              ElementsAre("sum crash", "twice crash"));
}

TEST_F(FalseGreen, AReductionIsStoredWhereFoldersCannotBeExchanged) {
  Reply R =
      shell("LD_PRELOAD=" RAFUZZ_TEST_NO_EXCHANGE
            " rafuzz fuzz --seed 1 -j1 --size 60 --allocator none --pass "
            "vec-merger --cases 6; ls -A rafuzz-out/findings/*/; ls refused");
  EXPECT_THAT(R.Out, AllOf(HasSubstr("unreduced.mir"), EndsWith("refused\n")))
      << R.Err;
}

TEST_F(FalseGreen, NoChoiceIsDroppedSilently) {
  for (auto [Command, Named] :
       {std::pair("check --llc llc --llc bin/llc sample.ll", "--llc"),
        std::pair("fuzz --cases 1 --llc llc --llc bin/llc", "--llc"),
        std::pair("check --allocator basic sample.ll -- -regalloc=fast",
                  "-regalloc"),
        std::pair("fuzz --cases 1 --allocator basic -- -regalloc=fast",
                  "-regalloc")}) {
    Reply R = shell(std::string("rafuzz ") + Command);
    EXPECT_EQ(R.Code, 2) << Command;
    EXPECT_THAT(R.Err, HasSubstr(Named));
  }
}

} // namespace
} // namespace rafuzz
