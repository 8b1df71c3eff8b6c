#include "reports/FindingStore.h"
#include "reports/Suppressions.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <gtest/gtest.h>

using namespace llvm;

namespace rafuzz {
namespace {

Outcome sample() {
  return {{Verdict::Wrong,
           "a use reads the wrong value",
           {{"bb.2", "STRDui $d1, $x1, 4", "a.c:3:1", "$d1 should hold %in"},
            {"", "", "", "on the path bb.0 > bb.2"}}},
          "swap",
          "aarch64",
          "greedy",
          "register-coalescer"};
}

TEST(Outcome, ReadsLikeACompiler) {
  std::string Text;
  raw_string_ostream OS(Text);
  printDiagnostic(OS, sample());
  EXPECT_EQ(Text,
            "wrong: swap (aarch64, greedy), introduced by register-coalescer\n"
            "  a use reads the wrong value\n"
            "  bb.2: STRDui $d1, $x1, 4\n"
            "        at a.c:3:1\n"
            "        $d1 should hold %in\n"
            "  on the path bb.0 > bb.2\n");
}

TEST(Outcome, TheSignatureIgnoresWhereItShowed) {
  Outcome Elsewhere = sample();
  Elsewhere.Function = "other";
  Elsewhere.Allocator = "basic";
  Elsewhere.Remarks.clear();
  EXPECT_EQ(Elsewhere.id(), sample().id());
  for (std::string Outcome::*Field :
       std::initializer_list<std::string Outcome::*>{
           &Outcome::Pass, &Outcome::Target, &Outcome::Cause}) {
    Outcome Different = sample();
    Different.*Field += "2";
    EXPECT_NE(Different.id(), sample().id());
  }
}

TEST(Outcome, SurvivesJSON) {
  Outcome Back;
  json::Path::Root Root;
  ASSERT_TRUE(fromJSON(toJSON(sample()), Back, Root));
  EXPECT_EQ(toJSON(Back), toJSON(sample()));
}

TEST(Suppressions, MatchAnIDOrPartOfATitle) {
  EXPECT_TRUE(
      Suppressions::parse(sample().id() + " # known\r\n").covers(sample()));
  EXPECT_TRUE(
      Suppressions::parse("in register-coalescer (aarch64)").covers(sample()));
  EXPECT_FALSE(Suppressions::parse("\n# wrong\n(x86)\n").covers(sample()));
}

TEST(FindingStore, KeepsTheFirstUnlessAskedToReplaceIt) {
  SmallString<128> Folder;
  ASSERT_FALSE(sys::fs::createUniqueDirectory("rafuzz-test", Folder));
  FindingStore Store((Folder + "/findings").str());
  auto Stored = [&] {
    auto File =
        MemoryBuffer::getFile(Store.pathOf(sample().id()) + "/repro.mir");
    return File ? (*File)->getBuffer().str() : "";
  };
  cantFail(Store.add({sample(), "first", false, {}}));
  cantFail(Store.add({sample(), "second", false, {}}));
  EXPECT_EQ(Stored(), "first");
  cantFail(Store.replace({sample(), "third", true, {}}));
  EXPECT_EQ(Stored(), "third");

  // No draft is left beside the store.
  ASSERT_FALSE(sys::fs::remove_directories(Folder + "/findings"));
  EXPECT_FALSE(sys::fs::remove(Folder));
}

TEST(Diagnostic, KeepsTheOperandsThatItIsAbout) {
  Outcome O = sample();
  O.Remarks = {{"bb.0", "CALL @f", "", "$r15 is lost"}};
  for (unsigned Number = 0; Number < 20; ++Number)
    O.Remarks[0].Instruction += ", implicit $r" + std::to_string(Number + 10);
  auto Printed = [&](bool IsWhole) {
    std::string Text;
    raw_string_ostream OS(Text);
    printDiagnostic(OS, O, IsWhole);
    return Text;
  };
  EXPECT_TRUE(StringRef(Printed(false))
                  .contains("CALL @f, implicit $r10, implicit $r11, implicit "
                            "$r12, <2 more>, implicit $r15, <14 more>\n"));
  EXPECT_TRUE(StringRef(Printed(true)).contains(O.Remarks[0].Instruction));
}

TEST(FindingStore, TheOriginReadsBackAloneAndCanBeCopied) {
  SmallString<128> Folder;
  ASSERT_FALSE(sys::fs::createUniqueDirectory("rafuzz-test", Folder));
  FindingStore Store((Folder + "/findings").str());
  json::Object Origin{{"seed", 7}};
  cantFail(Store.add({sample(), "text", true, Origin}));
  Finding Read = cantFail(FindingStore::read(Store.pathOf(sample().id())));
  EXPECT_EQ(json::Object(Read.Origin), Origin);
  EXPECT_FALSE(sys::fs::remove_directories(Folder));
}

} // namespace
} // namespace rafuzz
