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

} // namespace
} // namespace rafuzz
