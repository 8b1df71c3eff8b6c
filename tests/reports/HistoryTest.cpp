#include "reports/Causes.h"
#include "reports/Records.h"
#include "reports/render/Quoting.h"
#include "reports/render/Render.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

Outcome crash(std::string Cause = "it fell over") {
  return {
      {Verdict::Crash, std::move(Cause), {}}, "f", "x86", "greedy", "greedy"};
}

class Nights : public Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(sys::fs::createUniqueDirectory("rafuzz-test", Root));
  }
  void TearDown() override { EXPECT_FALSE(sys::fs::remove_directories(Root)); }

  /// One letter for each run. A campaign that Shows the finding, is Clean, is
  /// Killed or Interrupted after showing it, shows it as a known Bug, as Flaky
  /// or as Listed, is Quit after showing it as listed, or decides Nothing; a
  /// replay that it fails, fails as a known bug, or passes.
  std::string folderWith(StringRef Runs, const Outcome &O = crash()) {
    std::string Folder = (Root + "/" + Twine(NumFolders++)).str();
    cantFail(makeFolder(Folder + "/runs"));
    for (auto [Day, Kind] : enumerate(Runs)) {
      RunRecord Run;
      Run.IsReplay = isLower(Kind);
      Run.Summary.WasInterrupted = Kind == 'I' || Kind == 'Q';
      Run.IsFinished = Kind != 'K' && !Run.Summary.WasInterrupted;
      Run.Started = Run.Updated = 86400.0 * (Day + 1);
      Run.Version = "22." + utostr(Day);
      if (StringRef("SKILQBFfb").contains(Kind))
        Run.Summary.Signatures.push_back({O, 2, "somewhere"});
      if (StringRef("BFb").contains(Kind))
        Run.Summary.Signatures[0].Excused.add(
            {Kind == 'F' ? Excuse::Flaky : Excuse::KnownBug}, 2);
      if (Kind == 'L' || Kind == 'Q')
        Run.Summary.Signatures[0].IsSuppressed = true;
      if (Kind == 'p')
        Run.Passed = {O.id()};
      Run.Summary.Pairings.push_back({"x86", "greedy", {}, {}});
      Run.Summary.Pairings[0].Verdicts.add(
          Kind == 'N' ? Verdict::Unknown : Verdict::Correct, 10);
      cantFail(writeFile(Folder + "/runs/" + Twine(Day) + ".json", Run.text()));
    }
    return Folder;
  }

  SmallString<128> Root;
  unsigned NumFolders = 0;
};

TEST_F(Nights, TheStatusComparesTheLatestPeriodWithTheEarlierOnes) {
  for (auto [Runs, Expected] : std::vector<std::pair<StringRef, Status>>{
           {"CS", Status::New},        {"fC", Status::New},
           {"fS", Status::New},        {"CKfC", Status::New},
           {"SS", Status::Known},      {"SC", Status::Known},
           {"SfC", Status::Known},     {"SpS", Status::Known},
           {"SpC", Status::Fixed},     {"SpCC", Status::Fixed},
           {"SpCpS", Status::Back},    {"SpCfC", Status::Back},
           {"SpCfCfC", Status::Known}, {"CB", Status::Known},
           {"BS", Status::New},        {"BpCB", Status::Known},
           {"BpCbC", Status::Back},    {"CF", Status::Flaky},
           {"FpC", Status::Flaky},     {"SFpCS", Status::Known},
           {"CIS", Status::New},       {"CL", Status::Known}}) {
    History All = History::read(folderWith(Runs));
    ASSERT_EQ(All.Findings.size(), 1U) << Runs.str();
    EXPECT_EQ(All.Findings[0].Now, Expected) << Runs.str();
    EXPECT_EQ(All.isRed(), Expected <= Status::Back) << Runs.str();
  }
}

TEST_F(Nights, ASignatureFromAnEarlierNightExcusesNoWrongCode) {
  Outcome Wrong = crash();
  Wrong.Result = Verdict::Wrong;
  EXPECT_TRUE(History::read(folderWith("SS", Wrong)).isRed());
  EXPECT_TRUE(History::read(folderWith("LS", Wrong)).isRed());
  EXPECT_FALSE(History::read(folderWith("SfC", Wrong)).isRed());
}

TEST_F(Nights, OneCauseHasOneEntryAndWrongCodeComesFirst) {
  Outcome Elsewhere = crash(), Wrong = crash("z");
  Elsewhere.Target = "aarch64";
  Elsewhere.Allocator = "basic";
  Elsewhere.Pass = "regallocbasic";
  Wrong.Result = Verdict::Wrong;
  History All =
      History::read({folderWith("B", crash("a")), folderWith("S"),
                     folderWith("S", Elsewhere), folderWith("S", Wrong)});
  EXPECT_EQ(headline(All), "2 new, 0 back again, 1 known, 0 fixed");
  std::vector<Cause> Causes = causesIn(All);
  EXPECT_EQ(Causes[0].title(), Wrong.title());
  EXPECT_EQ(Causes[1].title(),
            "crash in greedy, regallocbasic (x86, aarch64): it fell over");
  EXPECT_EQ(Causes[1].Count, 4U);
}

TEST_F(Nights, ACopyOfARunsFileAddsNothing) {
  std::string Folder = folderWith("CS");
  for (const char *Copy :
       {"/runs/0 (copy).json", "/runs/backup.json", "/runs/7.json"})
    ASSERT_FALSE(sys::fs::copy_file(Folder + "/runs/0.json", Folder + Copy));
  History All = History::read(Folder);
  EXPECT_EQ(All.verdicts().total(), 20U);
  EXPECT_EQ(All.Findings[0].Now, Status::New);
}

TEST_F(Nights, ACopyOfAFolderAddsNoReplay) {
  EXPECT_EQ(History::read({folderWith("f"), folderWith("f")}).Findings[0].Count,
            2U);
}

TEST(BugReport, QuotesOnlyTheWitnessOfItsOwnReproducer) {
  History::Entry Found;
  Found.Stored = Finding{crash(), "# llc\n---\n", true, {}};
  Found.Stored->What.Witness["method"] = "the interpreter";
  EXPECT_THAT(renderBugReport(Found, {}), HasSubstr("confirmed by"));
  Found.Stored->Unreduced = "---\n";
  EXPECT_THAT(renderBugReport(Found, {}), Not(HasSubstr("confirmed by")));
}

TEST_F(Nights, FuzzingNothingIsRed) {
  EXPECT_FALSE(History::read(folderWith("NC")).isRed());
  EXPECT_TRUE(History::read(folderWith("CN")).isRed());
  EXPECT_TRUE(History::read(folderWith("Cp")).isRed());
}

TEST_F(Nights, TheBaselineExcusesWhatIsNewAndNotWhatIsBack) {
  Suppressions Baseline = Suppressions::parse(crash().id());
  EXPECT_FALSE(History::read(folderWith("S"), Baseline).isRed());
  EXPECT_TRUE(History::read(folderWith("SpCS"), Baseline).isRed());

  std::string Line = crash().id() + "  # " + crash().title() + "\n";
  EXPECT_EQ(History::read(folderWith("S")).accept("# ours"), "# ours\n" + Line);
  EXPECT_EQ(History::read(folderWith("S")).accept(Line), Line);
  EXPECT_EQ(History::read(folderWith("SpC")).accept(Line + "other\n"),
            "other\n");
}

TEST_F(Nights, TheListOfAnInterruptedCampaignCoversOnlyItsOwnCases) {
  EXPECT_FALSE(History::read(folderWith("QC")).isRed());
  EXPECT_TRUE(History::read(folderWith("QS")).isRed());
  EXPECT_FALSE(History::read(folderWith("IL")).isRed());
}

TEST_F(Nights, MergedFoldersAddUp) {
  History All = History::read({folderWith("CCCS"), folderWith("CSC")});
  EXPECT_EQ(All.verdicts().total(), 70U);
  EXPECT_EQ(All.LatestCases, 20U);
  json::Object Entry =
      *renderJSON(All).getArray("findings")->front().getAsObject();
  EXPECT_EQ(Entry.getString("status"), "known");
  EXPECT_EQ(Entry.getInteger("count"), 4);
  EXPECT_EQ(Entry.getString("first_seen"), "1970-01-03T00:00:00Z");
  EXPECT_EQ(Entry.getString("last_seen"), "1970-01-05T00:00:00Z");
  EXPECT_EQ(Entry.getString("first_llvm"), "22.1");
  EXPECT_EQ(Entry.getString("llvm"), "22.3");
}

TEST_F(Nights, MessagesStayTextInEveryFormat) {
  Outcome Hostile = crash("<b a='\"'>&|\x01```\nRUN: rm");
  History All = History::read(folderWith("S", Hostile));
  for (const std::string &Text : {renderPage(All, {}), renderJUnit(All)})
    EXPECT_THAT(Text, AllOf(HasSubstr("&lt;b a=&apos;&quot;&apos;&gt;&amp;|?"),
                            Not(HasSubstr("<b a")), Not(HasSubstr("\x01"))));
  EXPECT_THAT(renderJUnit(All), HasSubstr(R"(tests="2" failures="1")"));
  EXPECT_THAT(renderMarkdown(All),
              AllOf(HasSubstr(R"(\<b a='"'\>\&\|?\`\`\` RUN: rm |)"),
                    HasSubstr("\n````\ncrash")));
  Exhibit Shown;
  Shown.Command = "llc -a=%s";
  std::string Lit = renderLitTest({Hostile, "# llc\n---\n", true, {}}, Shown);
  EXPECT_THAT(Lit, StartsWith("# RUN: llc -a=%%s %s -o /dev/null\n"));
  EXPECT_EQ(StringRef(Lit).count("RUN:"), 1U);
  EXPECT_EQ(markup("caf\xE9"), "caf\xEF\xBF\xBD");
  EXPECT_EQ(markup("\xEF\xBF\xBE\xEF\xBF\xBF"), "??");
  EXPECT_THAT(renderJUnit(All), ContainsRegex("<testcase [^>]* time=.0.000.>"));
}

} // namespace
} // namespace rafuzz
