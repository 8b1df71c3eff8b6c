#include "generators/ir/IRGenerator.h"
#include "harness/guided/Mutator.h"
#include "tests/harness/CommandLine.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

TEST(FuzzerInput, AnyBytesAreACase) {
  CaseSpace Space = input::defaultSpace();
  Space.Targets = {"aarch64"};
  Case Empty = input::decode({}, Space);
  EXPECT_EQ(Empty.Target, "aarch64");
  EXPECT_EQ(Empty.Allocator, "greedy");
  EXPECT_TRUE(Empty.Tuning.empty());
  EXPECT_EQ(input::targetOf(arrayRefFromStringRef("x86 is a target")), "");
}

TEST(FuzzerInput, VariesTheFrameOnlyWithItsMark) {
  std::vector<uint8_t> Bytes(input::RecordsAt, 0xff);
  EXPECT_FALSE(input::decode(Bytes, input::defaultSpace()).Shape.VariesFrame);
  copy(input::FrameMark, &Bytes[input::MarkAt]);
  EXPECT_TRUE(input::decode(Bytes, input::defaultSpace()).Shape.VariesFrame);
}

TEST(FuzzerInput, DrawsASubtargetOnlyWithAMarkAndWhereTheUserHasNotChosen) {
  CaseSpace Space = input::spaceOf("x86");
  std::vector<uint8_t> Bytes(input::RecordsAt, 0xff);
  EXPECT_TRUE(input::decode(Bytes, Space).Selection.empty());
  copy(input::PlainMark, &Bytes[input::MarkAt]);
  EXPECT_TRUE(input::decode(Bytes, Space).Selection.has("mtriple"));
  Space.Flags.set("mcpu", "haswell");
  EXPECT_TRUE(input::decode(Bytes, Space).Selection.empty());
}

TEST(FuzzerInput, IsIROnlyWithItsMarkAndWhereTheUserAllows) {
  CaseSpace Space = input::spaceOf("x86");
  std::vector<uint8_t> Bytes(input::RecordsAt, 0xff);
  EXPECT_FALSE(input::decode(Bytes, Space).IsFromIR);
  copy(input::IRMark, &Bytes[input::MarkAt]);
  EXPECT_TRUE(input::decode(Bytes, Space).IsFromIR);
  Space.From = Origin::MIR;
  EXPECT_FALSE(input::decode(Bytes, Space).IsFromIR);
}

// `check` sees only the bytes, and must make the same case of them.
TEST(Mutator, MarksExactlyTheInputsThatRunAsIR) {
  for (Origin From : {Origin::MIR, Origin::IR, Origin::Both}) {
    CaseSpace Space = input::defaultSpace();
    Space.From = From;
    std::vector<uint8_t> Bytes;
    for (unsigned Seed = 0; Seed < 300; ++Seed) {
      Bytes = input::mutate(Bytes, {}, Space, {Seed});
      ASSERT_EQ(input::decode(Bytes, Space).IsFromIR,
                input::decode(Bytes, input::defaultSpace()).IsFromIR);
    }
  }
}

TEST(Mutator, MakesCasesOfThePairingsThatAreDue) {
  CaseSpace Space = input::defaultSpace();
  std::vector<uint8_t> Bytes;
  for (unsigned Seed = 0; Seed < 4 * Space.numPairings(); ++Seed) {
    unsigned Due = Seed * 5 % Space.numPairings();
    Bytes = input::mutate(Bytes, {}, Space, {Seed},
                          [&](unsigned Pairing) { return Pairing == Due; });
    ASSERT_EQ(Space.pairingOf(input::decode(Bytes, Space)), Due);
  }
}

TEST(Mutator, KeepsRecordsWholeAndOftenInPlace) {
  CaseSpace Space = input::defaultSpace();
  std::vector<uint8_t> Bytes = input::mutate({}, {}, Space, {0});
  std::vector<uint8_t> Other = input::mutate({}, {}, Space, {1});
  unsigned NumSmall = 0;
  for (uint64_t Seed = 0; Seed < 2000; ++Seed) {
    std::vector<uint8_t> Next = input::mutate(
        Bytes, Seed % 2 ? ArrayRef(Other) : ArrayRef<uint8_t>(), Space, {Seed});
    ASSERT_GT(Next.size(), input::RecordsAt);
    ASSERT_LE(Next.size(), input::maxSize(Space));
    ASSERT_EQ((Next.size() - input::RecordsAt) % RecordBytes, 0U);
    ASSERT_NE(input::targetOf(Next), "");
    std::multiset<StringRef> Kept;
    for (size_t At = 0; At < Bytes.size(); At += RecordBytes)
      Kept.insert(toStringRef(Bytes).substr(At, RecordBytes));
    unsigned NumNew = 0;
    for (size_t At = 0; At < Next.size(); At += RecordBytes)
      NumNew += !Kept.contains(toStringRef(Next).substr(At, RecordBytes));
    NumSmall += NumNew <= 4;
    Bytes = std::move(Next);
  }
  EXPECT_GT(NumSmall, 400U);
}

TEST(Mutator, TheFreshInputsOfABlockVaryTheSubtargetAndNeedFewPipelines) {
  CaseSpace Space = input::spaceOf("x86");
  Space.From = Origin::MIR;
  auto SettingsOf = [&](unsigned Blocks) {
    std::set<std::string> Seen;
    for (uint64_t Seed = 0; Seed < 100; ++Seed) {
      Case C = input::decode(
          input::mutate({}, {}, Space, {Seed, Seed % Blocks}), Space);
      Seen.insert(C.Selection.command() + C.Tuning.command());
    }
    return Seen.size();
  };
  size_t Subtargets = subtargetsOf("x86").size();
  EXPECT_THAT(SettingsOf(1), AllOf(Gt(Subtargets / 2), Le(Subtargets + 2)));
  EXPECT_GT(SettingsOf(100), 40U);
}

using Guided = CommandLine;

const std::string Programs = "$(dirname $(realpath bin/rafuzz))";

TEST_F(Guided, ATargetAbortsWithASignatureThatCanBeSuppressed) {
  std::string Target = Programs + "/rafuzz-fuzz-r600 ";
  Reply R = shell(Target + "-seed=1 -runs=5000 -exact_artifact_path=input");
  EXPECT_NE(R.Code, 0);
  EXPECT_THAT(R.Err, ContainsRegex("# Fatal error\n# FuzzerHash=[a-p]{12} "));
  std::string ID =
      StringRef(R.Err).split("DEDUP_TOKEN: ").second.take_front(12).str();
  ASSERT_EQ(ID.size(), 12U);
  EXPECT_THAT(shell("rafuzz check --json input").Out, HasSubstr(ID));

  write("known", ID + "\n");
  EXPECT_NE(shell(Target + "input").Code, 0);
  EXPECT_EQ(shell("RAFUZZ_SUPPRESSIONS=known " + Target + "input").Code, 0);
}

TEST_F(Guided, TheSeedsGiveCoverage) {
  write("known", "(\n"); // Every title has one.
  for (std::string Target : {"x86", "aarch64", "r600", "riscv64", "amdgcn"}) {
    Reply R = shell("RAFUZZ_SUPPRESSIONS=known " + Programs + "/rafuzz-fuzz-" +
                    Target + " -runs=0 $CORPUS/../seeds/" + Target);
    EXPECT_EQ(R.Code, 0) << R.Err;
    EXPECT_THAT(R.Err, ContainsRegex("INITED.* ft: [0-9]{3}"));
  }
}

TEST_F(Guided, TheCoalescersVerifierIsHeardAsInACampaign) {
  SKIP_IF_FIXED("../findings/r600-coalescer-disconnected-interval.mir",
                "malformed");
  Reply R = shell("rafuzz fuzz --guided --json --no-reduce --pass vec-merger "
                  "--seed 1 -j1 --cases 500 -- -verify-coalescing");
  EXPECT_THAT(R.Out, Not(HasSubstr("machine code errors")));
  EXPECT_EQ(R.json().getInteger("cases"), 500) << R.Err;
}

TEST_F(Guided, TakesCasesFromIR) {
  Reply R = shell("rafuzz fuzz --guided --json --no-reduce --from ir --target "
                  "x86 --allocator fast --size 5 --seed 1 -j1 --cases 12");
  EXPECT_GE(R.json().getInteger("from_ir").value_or(0), 6) << R.Err;
  EXPECT_THAT(shell("rafuzz check --json rafuzz-out/corpus/*").results(),
              Contains("f correct"));
}

TEST_F(Guided, ACampaignOutlivesCrashesAndKeepsItsCorpus) {
  std::string Command = "rafuzz fuzz --guided --json --no-reduce --target r600 "
                        "--allocator basic --size 20 --seed 1 -j1 --cases 60";
  Reply R = shell(Command + " -- -stress-regalloc=2");
  json::Object Summary = R.json();
  EXPECT_EQ(Summary.getInteger("cases"), 60) << R.Err;
  EXPECT_GT(*Summary.getObject("verdicts")->getInteger("crash"), 1);
  EXPECT_THAT(shell("cat rafuzz-out/findings/*/finding.json").Out,
              HasSubstr(R"("pass": "spiller")"));
  EXPECT_NE(shell(Command + " >/dev/null; ls rafuzz-out/corpus").Out, "");
}

} // namespace
} // namespace rafuzz
