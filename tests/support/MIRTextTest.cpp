#include "support/MIRText.h"

#include <gtest/gtest.h>

namespace rafuzz {
namespace {

TEST(MIRText, SplitsIntoDocumentsAndJoinsAgain) {
  std::string Text = "# llc\n--- |\n  name: no\n...\n---\nname: 'it''s'\r\n"
                     "...\n---\nname: g # comment\n";
  MIRDocuments Parts = MIRDocuments::split(Text);
  EXPECT_EQ(Parts.Head, "# llc\n--- |\n  name: no\n...\n");
  ASSERT_EQ(Parts.Functions.size(), 2U);
  EXPECT_EQ(Parts.Functions[0].Name, "it's");
  EXPECT_EQ(Parts.Functions[1].Name, "g");
  EXPECT_EQ(Parts.join(), Text);
}

TEST(MIRText, NoSpellingHidesAFunction) {
  MIRDocuments Parts =
      MIRDocuments::split("---\n'name': f\nbody : |\n  bb.0:\n...\n"
                          "---\n  name: g\n  body: |\n    bb.0:\n...\n"
                          "---\n# body: bb.0\n...\n");
  ASSERT_EQ(Parts.Functions.size(), 2U);
  EXPECT_EQ(Parts.Functions[0].Name, "f");
  EXPECT_TRUE(Parts.Functions[0].hasCode());
  EXPECT_TRUE(Parts.Functions[1].hasCode());
}

} // namespace
} // namespace rafuzz
