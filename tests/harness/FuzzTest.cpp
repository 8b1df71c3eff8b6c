#include "tests/harness/CommandLine.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

using Fuzz = CommandLine;
using Gen = CommandLine;

TEST_F(Fuzz, TheSameSeedGivesTheSameVerdictsAtAnyNumberOfJobs) {
  std::string Command = "rafuzz fuzz --json --no-reduce --seed 5 --cases 72 "
                        "--size 30 ";
  json::Object One = shell(Command + "-j1").json();
  json::Object Three = shell("rm -r rafuzz-out; " + Command + "-j3").json();
  EXPECT_EQ(One.getInteger("cases"), 72);
  EXPECT_GT(*One.getNumber("seconds"), 0);
  EXPECT_GT(*One.getObject("verdicts")->getInteger("correct"), 48);
  for (const char *Key : {"verdicts", "breakdown", "findings"})
    EXPECT_EQ(One[Key], Three[Key]) << Key;
}

TEST_F(Fuzz, ExitsZeroWithoutAFinding) {
  Reply R = shell("rafuzz fuzz --target x86 --allocator basic --cases 5 "
                  "--seed 1 --size 10");
  EXPECT_EQ(R.Code, 0);
  EXPECT_THAT(R.Out, EndsWith("seed 1: 5 correct\n"));
}

TEST_F(Fuzz, SaysHowManyCasesWereJudgedToTheFinalCode) {
  std::string Command = "rafuzz fuzz --json --target x86 --allocator basic "
                        "--cases 8 --seed 1 --size 10 --restart ";
  EXPECT_EQ(shell(Command).json().getInteger("final_code"), 1);
  EXPECT_EQ(shell(Command + "--whole-span").json().getInteger("final_code"), 8);
  EXPECT_EQ(shell("rafuzz fuzz --json --target amdgcn --allocator basic "
                  "--cases 2 --seed 1 --size 4 --whole-span --restart")
                .json()
                .getInteger("final_code"),
            2);
}

TEST_F(Fuzz, KeepsToWhatTheProcessorHas) {
  for (const char *Words : {"x86 -- -mcpu=x86-64-v3", "x86 -- -mcpu=x86-64",
                            "i386 -- -mcpu=i486", "aarch64 -- -mattr=-sve"}) {
    json::Object Summary =
        shell(std::string("rafuzz fuzz --json --no-reduce --allocator greedy "
                          "--cases 50 --seed 1 --from mir --whole-span "
                          "--options none --target ") +
              Words)
            .json();
    EXPECT_EQ(Summary.getObject("verdicts")->getInteger("crash"), 0) << Words;
    EXPECT_GT(Summary.getInteger("final_code").value_or(0), 44) << Words;
  }
}

TEST_F(Fuzz, RefusesAProcessorOfAnotherWidth) {
  Reply R = shell("rafuzz fuzz --target x86 --cases 1 -- -mcpu=i486");
  EXPECT_EQ(R.Code, 2);
  EXPECT_THAT(R.Err, Not(HasSubstr("INTERNAL")));
}

// R600 cannot spill, so with two registers nearly every case kills its worker.
const std::string CrashingCampaign =
    "rafuzz fuzz --json --no-reduce --target r600 "
    "--allocator basic --seed 1 --cases 12 "
    "-- -stress-regalloc=2";

const json::Object *spillerCrash(const json::Object &Summary) {
  for (const json::Value &Each : *Summary.getArray("findings"))
    if (Each.getAsObject()->getString("pass") == "spiller")
      return Each.getAsObject();
  return nullptr;
}

TEST_F(Fuzz, ACrashCostsOneCaseAndIsStoredOnce) {
  Reply R = shell(CrashingCampaign);
  EXPECT_EQ(R.Code, 1);
  json::Object Summary = R.json();
  EXPECT_EQ(Summary.getInteger("cases"), 12);
  const json::Object *Found = spillerCrash(Summary);
  ASSERT_TRUE(Found) << R.Out;
  EXPECT_GT(*Found->getInteger("count"), 2);
  std::string ID = Found->getString("id")->str();
  std::string Stored = "rafuzz-out/findings/" + ID;
  EXPECT_EQ(shell("ls " + Stored).Out, "finding.json\nrepro.mir\n");
  EXPECT_THAT(
      read(Stored + "/finding.json"),
      AllOf(HasSubstr(R"("format": 1)"), HasSubstr(R"("reproduces": true)")));

  std::string Repro = Stored + "/repro.mir";
  // What llc 19 does when it spills there is undefined.
  if (LLVM_VERSION_MAJOR > 19)
    EXPECT_THAT(shell("$(head -1 " + Repro + " | cut -c3-) -o - " + Repro).Err,
                HasSubstr("Running pass 'Basic Register Allocator'"));
  EXPECT_THAT(shell("rafuzz check --json " + Repro).Out, HasSubstr(ID));

  json::Object Again = shell(CrashingCampaign).json();
  EXPECT_EQ(spillerCrash(Again)->getBoolean("new"), false);
}

TEST_F(Fuzz, ASuppressedFindingIsOnlyCounted) {
  write("known", "(r600)\r\n");
  Reply R = shell("rafuzz fuzz --json --suppress known --target r600 --size 20 "
                  "--allocator basic --seed 1 --cases 3 -- -stress-regalloc=2");
  EXPECT_EQ(R.Code, 0) << R.Err;
  EXPECT_THAT(*R.json().getArray("findings"), IsEmpty());
  EXPECT_THAT(*R.json().getArray("suppressed"), Not(IsEmpty()));
  EXPECT_EQ(shell("ls rafuzz-out/findings").Out, "");
  EXPECT_THAT(read("rafuzz-out/summary.md"), HasSubstr("0 new"));
  EXPECT_EQ(shell("rafuzz fuzz --suppress absent").Code, 2);
}

TEST_F(Fuzz, ShardsTogetherRunTheCasesOfOneCampaign) {
  std::string Command = "rafuzz fuzz --json --no-reduce --target r600 "
                        "--allocator basic,fast --seed 1 --size 20 --cases 11 ";
  json::Object Whole = shell(Command).json();
  EXPECT_EQ(shell(Command + "--shard 1/2 --out a").json().getInteger("cases"),
            5);
  EXPECT_EQ(shell(Command + "--shard 2/2 --out b").json().getInteger("cases"),
            6);
  json::Object Merged = shell("rafuzz report --json a b ./a --out all").json();
  EXPECT_EQ(Merged["verdicts"], Whole["verdicts"]);
  EXPECT_EQ(Merged.getArray("findings")->size(),
            Whole.getArray("findings")->size());
  EXPECT_THAT(read("all/index.html"), HasSubstr("11 cases in 2 campaigns"));
  for (std::string Bad : {"3/2", "1/0", "1", "-1/2", "a/b"})
    EXPECT_THAT(shell(Command + "--shard " + Bad).Err,
                HasSubstr("--shard takes I/N"));
}

TEST_F(Fuzz, ShardsGiveAnotherLlcDifferentFunctions) {
  writeLlc("spy", R"(grep -h '^name: *f[0-9]' $input >>names; exec llc "$@")");
  Reply R = shell("rafuzz fuzz --llc ./spy --no-reduce --options none --target "
                  "x86 --allocator fast --size 5 --cases 6 --shard 1/3 >&2; "
                  "grep -o 'f[0-9]*$' names | sort -u");
  EXPECT_EQ(R.Out, "f2\nf3\n") << R.Err;
}

TEST_F(Fuzz, EndsOnTime) {
  json::Object Summary = shell("rafuzz fuzz --json --no-reduce --time 0.3s "
                               "--size 10 -j1")
                             .json();
  EXPECT_GE(*Summary.getNumber("seconds"), 0.3);
  EXPECT_EQ(Summary.getBoolean("interrupted"), false);
}

/// Leaves $campaign and $workers running, on cases that do not crash LLVM.
const std::string StartCampaign = R"(
  set -m
  rafuzz fuzz --json --no-reduce --time 1h --target x86 -j2 \
    --seed 1 --allocator fast --from mir &
  campaign=$!
  until workers=$(cat /proc/$campaign/task/*/children); [[ $workers ]]; do
    sleep 0.05
  done
)";

TEST_F(Fuzz, ControlCEndsWithTheSummary) {
  Reply R = shell(StartCampaign + "kill -INT -- -$campaign; wait $campaign");
  EXPECT_THAT(R.Code, AnyOf(0, 1));
  json::Object Summary = R.json();
  EXPECT_EQ(Summary.getBoolean("interrupted"), true);
  EXPECT_EQ(Summary.getObject("verdicts")->getInteger("crash"), 0);
}

TEST_F(Fuzz, WorkersDoNotOutliveTheCampaign) {
  Reply R = shell(StartCampaign + R"(
    kill -KILL $campaign
    for worker in $workers; do
      for try in {1..100}; do
        grep -qs 'State:.[RSD]' /proc/$worker/status || continue 2
        sleep 0.1
      done
      exit 1
    done)");
  EXPECT_EQ(R.Code, 0);
}

TEST_F(Gen, PrintsWhatStockLlcAccepts) {
  for (std::string Target : {"x86", "aarch64", "r600", "riscv64", "amdgcn"}) {
    Reply R = shell("rafuzz gen --count 12 --size 30 --target " + Target +
                    " > g.mir && llc -mtriple=$(grep -om1 'mtriple=[^ ]*' g.mir"
                    " | cut -d= -f2) $(grep -om1 -- '-mcpu=[^ ]*' g.mir) "
                    "$(grep -om1 -- '-mattr=[^ ]*' g.mir) "
                    "-run-pass=none -o - g.mir | grep -c ^name:");
    EXPECT_EQ(R.Out, "12\n") << R.Err;
  }
}

TEST_F(Gen, JoinsItsPortionsIntoOneValidFile) {
  // Code that names another function's debug scope would not verify.
  for (std::string Options : {"--target x86", "--target aarch64 --from ir",
                              "--pass structurizecfg"}) {
    Reply R =
        shell("rafuzz gen --count 300 --size 8 " + Options +
              " >g; x=mir; [[ $(head -c1 g) == '#' ]] || x=ir; "
              "$(head -1 g | cut -c3- | sed -E 's/ -(start|stop|run)-\\S+//g') "
              "-x $x g -o - "
              "-verify-machineinstrs $([[ $x == mir ]] && echo -run-pass=none "
              "|| echo -stop-after=verify) | grep -c 'define.*@f[0-9]*('");
    EXPECT_EQ(R.Out, "300\n") << Options << R.Err;
    EXPECT_EQ(R.Err, "") << Options;
  }
}

TEST_F(Gen, PrintsBeforeItHasMadeAll) {
  EXPECT_EQ(
      shell("rafuzz gen --target x86 --count 100000 | grep -m1 -c define").Out,
      "1\n");
}

TEST_F(Gen, DependsOnlyOnTheSeed) {
  std::string Command = "rafuzz gen --target x86 --seed ";
  std::string First = shell(Command + "1").Out;
  EXPECT_THAT(First, StartsWith("# llc -mtriple=x86_64"));
  EXPECT_EQ(shell(Command + "1 --json").json().getString("mir"), First);
  EXPECT_NE(shell(Command + "2").Out, First);
}

} // namespace
} // namespace rafuzz
