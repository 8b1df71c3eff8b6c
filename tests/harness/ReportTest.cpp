#include "tests/harness/CommandLine.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

class Report : public CommandLine {
protected:
  /// Runs the RUN lines of \p Test as lit would, with \p Llc for llc.
  int lit(const std::string &Test, const std::string &Llc = "llc") const {
    return shell("test=$(echo " + Test +
                 "); PATH=$PATH:" RAFUZZ_LLVM_TOOLS
                 "; sed -n \"s|%s|$test|g; s|%t|t|g; s|RUN: llc|RUN: " +
                 Llc + "|; s|^# RUN: ||p\" $test >run; bash -eo pipefail run")
        .Code;
  }
};

const std::string RecordSwap =
    "rafuzz replay $CORPUS/aarch64-coalescer-undefined-lane.mir --record out ";

void expectSwapShown(const std::string &Page) {
  EXPECT_THAT(Page, HasSubstr("<h4>Before register-coalescer</h4>"));
  EXPECT_THAT(Page, HasSubstr("<div class='guilty'>ST1Fourv8b %swapped"));
  EXPECT_THAT(Page,
              HasSubstr("<div class='guilty'>ST1Fourv8b $d0_d1_d2_d3, $x1<em>"
                        "$d2 should hold"));
  EXPECT_THAT(Page, HasSubstr("<th>$d2"));
  EXPECT_THAT(Page, ContainsRegex("class='wrong'[^>]*>%in.dsub2"));
  EXPECT_THAT(Page, ContainsRegex("class='wanted'[^>]*>%in.dsub1"));
}

TEST_F(Report, ShowsWrongCodeWithItsValues) {
  SKIP_IF_FIXED("aarch64-coalescer-undefined-lane.mir", "wrong");
  Reply R = shell(RecordSwap + ">&2; rafuzz report --json out");
  EXPECT_EQ(R.Code, 0) << R.Err;
  ASSERT_EQ(R.json().getArray("findings")->size(), 1U);
  expectSwapShown(read("out/index.html"));
  EXPECT_THAT(shell("cat out/report/*/bug.md").Out,
              AllOf(HasSubstr("found by a fuzzer"),
                    HasSubstr("on LLVM " LLVM_VERSION_STRING),
                    HasSubstr("llc -mtriple=aarch64"),
                    HasSubstr("- [ ] Check against LLVM's main branch")));

  // The test fails on any wrong code, and passes on right code.
  writeLlc("mended", R"(llc "$@" -join-liveintervals=0)");
  EXPECT_EQ(lit("out/report/*/test.mir"), 1) << read(".err");
  EXPECT_EQ(lit("out/report/*/test.mir", "./mended"), 0) << read(".err");
  writeLlc("changed", R"(llc "$@" && sed -i 's/\$x1/$x2/' t.mir)");
  EXPECT_NE(lit("out/report/*/test.mir", "./changed"), 0);
  EXPECT_THAT(shell("head -1 out/report/*/bug.md").Out,
              HasSubstr("Do not file this"));
}

TEST_F(Report, NeverRunsTheLlcThatAFindingNames) {
  SKIP_IF_FIXED("aarch64-coalescer-undefined-lane.mir", "wrong");
  writeLlc("theirs", R"(touch ran; exec llc "$@")");
  shell(RecordSwap + "--llc ./theirs; rm ran; rafuzz report out");
  EXPECT_THAT(read("out/index.html"), HasSubstr("name that with --llc"));
  EXPECT_NE(shell("test -e ran").Code, 0);

  // What one report has shown needs no compiler in the next.
  shell("rafuzz report out --llc ./theirs; rafuzz report out --out merged");
  expectSwapShown(read("merged/index.html"));
  EXPECT_EQ(lit("merged/report/*/test.mir"), 1) << read(".err");
}

TEST_F(Report, ShowsACrashWithWhatThePassReceived) {
  SKIP_IF_FIXED("../findings/aarch64-coalescer-erased-dead-copy.mir", "crash");
  shell("rafuzz replay "
        "$CORPUS/../findings/aarch64-coalescer-erased-dead-copy.mir --record "
        "out; "
        "rafuzz report out");
  EXPECT_THAT(read("out/index.html"), AllOf(HasSubstr("<h4>Before greedy</h4>"),
                                            Not(HasSubstr("<h4>After"))));
  EXPECT_GT(lit("out/report/*/test.mir"), 128);
}

TEST_F(Report, ShowsThePassesThatHaveOraclesOfTheirOwn) {
  for (std::string Llc : {"", " --llc llc"}) {
    shell("rm -rf out; rafuzz replay $CORPUS/aarch64-loh-unsound.mir --record "
          "out" +
          Llc + "; rafuzz report out" + Llc);
    EXPECT_THAT(read("out/index.html"),
                AllOf(HasSubstr("<h4>Before aarch64-collect-loh</h4>"),
                      HasSubstr("<div class='guilty'>$x8 = ADRP")));
  }
  // Hints are not in MIR, so only rafuzz can tell.
  EXPECT_THAT(shell("cat out/report/*/test.mir").Out,
              StartsWith("# RUN: rafuzz check"));
}

// As the first version stored it: without runs/, and without a time.
const char *const FirstFormat = R"({
  "allocator": "fast", "cause": "a result differs from its tied, undefined input", "format": 1,
  "function": "store_zero", "id": "f82d1ddd37f5", "index": 7, "llvm": "22.1.8",
  "needs": {"advisors": false, "options": [], "unoffered_option": false},
  "pass": "regallocfast",
  "remarks": [{"block": "bb.0", "instruction": "", "source": "", "text": "x"}],
  "reproduces": true, "seed": 5, "size": 100, "target": "x86",
  "title": "wrong in regallocfast (x86): a result differs from its tied, undefined input",
  "verdict": "wrong"
})";

const std::string StoreOld = R"(
  old=out/findings/f82d1ddd37f5; mkdir -p $old; cp finding.json $old
  cp $CORPUS/x86-fast-undef-tied.mir $old/repro.mir
)";

TEST_F(Report, OpensAFindingOfTheFirstVersion) {
  SKIP_IF_FIXED("x86-fast-undef-tied.mir", "wrong");
  write("finding.json", FirstFormat);
  Reply R = shell(StoreOld + "rafuzz report out");
  EXPECT_EQ(R.Code, 0) << R.Err;
  EXPECT_THAT(R.Out, StartsWith("new        f82d1ddd37f5 wrong in"));
  std::string Page = read("out/index.html");
  EXPECT_THAT(Page, HasSubstr("<div class='guilty'>$esi = SUB32rr"));
  EXPECT_THAT(shell("rafuzz replay out").Out, HasSubstr("1 failing"));

  // The same after an editor that writes CRLF and a byte-order mark.
  EXPECT_EQ(shell("sed -i 's/$/\\r/; 1s/^/\\xEF\\xBB\\xBF/' out/findings/*/*;"
                  "rafuzz report out")
                .Out,
            R.Out);
  EXPECT_THAT(read("out/index.html"),
              HasSubstr("<div class='guilty'>$esi = SUB32rr"));
}

TEST_F(Report, ADamagedOrNewerFileCostsNothingElse) {
  write("finding.json", FirstFormat);
  Reply R = shell(StoreOld + R"(
    for copy in cut newer bare; do cp -r $old out/findings/$copy; done
    truncate -s 50 out/findings/cut/finding.json
    sed -i 's/"format": 1/"format": 2/' out/findings/newer/finding.json
    rm out/findings/bare/repro.mir
    mkdir out/runs; echo '{"format": 1}' >out/runs/000001.json
    rafuzz report --json out)");
  EXPECT_EQ(R.Code, 2);
  EXPECT_EQ(R.json().getArray("findings")->size(), 1U);
  EXPECT_THAT(R.Err, AllOf(HasSubstr("cut/finding.json: damaged"),
                           HasSubstr("format 2 is from a newer rafuzz"),
                           HasSubstr("bare/repro.mir"),
                           HasSubstr("000001.json: damaged")));
  EXPECT_THAT(read("out/index.html"), HasSubstr("id='f82d1ddd37f5'"));
  EXPECT_THAT(read("out/junit.xml"), HasSubstr("errors=\"4\""));
}

TEST_F(Report, RefusesWhatIsNotACampaign) {
  for (const auto &[Words, Message] :
       std::vector<std::pair<std::string, std::string>>{
           {"", "needs a campaign's folder"},
           {"absent", "no such folder"},
           {"bin", "not a campaign's folder"},
           {"out --accept", "--accept needs --baseline"},
           {"out --baseline absent", "absent"}}) {
    Reply R = shell("mkdir -p out/findings; rafuzz report " + Words);
    EXPECT_EQ(R.Code, 2) << Words;
    EXPECT_THAT(R.Err, HasSubstr(Message));
  }
}

} // namespace
} // namespace rafuzz
