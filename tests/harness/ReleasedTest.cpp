// What commit 9959984 wrote still opens, and what its scripts ask still works.
// All files in inputs/format-1 are from that commit's rafuzz on LLVM 22.

#include "harness/cases/FuzzerInput.h"
#include "tests/harness/CommandLine.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

/// Every field of \p Old is in \p New, and of the same kind.
void expectFields(const json::Value &Old, const json::Value *New,
                  const std::string &Path) {
  ASSERT_TRUE(New) << Path << " has gone";
  if (Old.getAsNull())
    return;
  ASSERT_EQ(Old.kind(), New->kind()) << Path;
  if (const json::Object *Fields = Old.getAsObject())
    for (const auto &[Key, Value] : *Fields)
      expectFields(Value, New->getAsObject()->get(Key), Path + "." + Key.str());
  if (const json::Array *Items = Old.getAsArray(); Items && !Items->empty()) {
    ASSERT_FALSE(New->getAsArray()->empty()) << Path;
    expectFields(Items->front(), &New->getAsArray()->front(), Path + "[0]");
  }
}

class Released : public CommandLine {
protected:
  void SetUp() override {
    CommandLine::SetUp();
    shell("cp -r $INPUTS/format-1/* .");
  }
  json::Value parsed(const std::string &File) const {
    return cantFail(json::parse(read(File)));
  }
  /// The values of \p Key in the array \p List of \p Whole, sorted.
  static std::vector<std::string> column(const json::Object &Whole,
                                         StringRef List, StringRef Key) {
    std::vector<std::string> Values;
    for (const json::Value &Row : *Whole.getArray(List))
      Values.push_back(formatv("{0}", *Row.getAsObject()->get(Key)));
    sort(Values);
    return Values;
  }
  static constexpr bool HasTheSameLLVM = LLVM_VERSION_MAJOR == 22;
};

TEST_F(Released, AScriptGetsItsExitCodesAndFields) {
  if (!HasTheSameLLVM)
    GTEST_SKIP() << "the exit codes depend on the bugs of LLVM 22";
  std::string Commands = read("commands.txt");
  for (StringRef Line : split(StringRef(Commands).trim(), '\n')) {
    if (Line.starts_with("#"))
      continue;
    auto [Name, Rest] = Line.split(' ');
    auto [Code, Words] = Rest.split(' ');
    auto [Command, Options] = Words.split(' ');
    Reply R = shell(("rafuzz " + Command + " --json " + Options).str());
    EXPECT_EQ(std::to_string(R.Code), Code) << Line.str() << R.Err;
    json::Value New = R.json();
    expectFields(parsed("replies/" + Name.str() + ".json"), &New, Name.str());
  }
}

TEST_F(Released, ACampaignOpensWhole) {
  Reply R = shell("rafuzz report stored/campaign --json --out page");
  json::Object New = R.json(),
               Old = *parsed("replies/report.json").getAsObject();
  EXPECT_THAT(R.Err, Not(HasSubstr("warning")));
  EXPECT_TRUE(New.getArray("errors")->empty());
  for (const char *Key : {"cases", "campaigns", "verdicts"})
    EXPECT_TRUE(New[Key] == Old[Key]) << Key;
  for (const char *Key : {"id", "title", "count", "first_seen", "cause"})
    EXPECT_EQ(column(New, "findings", Key), column(Old, "findings", Key));
}

TEST_F(Released, ABaselineCoversWhatItDid) {
  Reply R = shell("rafuzz report stored/campaign --json --out page "
                  "--baseline stored/baseline.txt");
  EXPECT_EQ(R.Code, 0);
  EXPECT_THAT(column(R.json(), "findings", "in_baseline"), Each("true"));
}

TEST_F(Released, AFindingFailsAgainUnderItsID) {
  if (!HasTheSameLLVM)
    GTEST_SKIP() << "these are bugs of LLVM 22";
  json::Object New = shell("rafuzz replay stored/campaign --json").json(),
               Old = *parsed("replies/replay.json").getAsObject();
  for (const char *Key : {"stored_id", "status"})
    EXPECT_EQ(column(New, "results", Key), column(Old, "results", Key));
}

TEST_F(Released, AFuzzerInputIsTheSameFunction) {
  for (const std::string &Name : namesIn(Folder + "/stored/corpus")) {
    std::string Bytes = read("stored/corpus/" + Name),
                Old = read("stored/decoded/" + Name + ".mir"),
                New = cantFail(input::toSource(arrayRefFromStringRef(Bytes)))
                          .Text;
    if (HasTheSameLLVM)
      EXPECT_EQ(StringRef(New).split("\nbody:").second,
                StringRef(Old).split("\nbody:").second)
          << Name;
  }
  Reply R = shell("rafuzz check --json stored/corpus/*");
  EXPECT_EQ(R.results().size(), namesIn(Folder + "/stored/corpus").size());
}

} // namespace
} // namespace rafuzz
