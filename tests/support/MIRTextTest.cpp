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

TEST(MIRText, RenumbersTheClassesOfInlineAssemblyByName) {
  std::string Text = "0 /* attdialect */, 131082 /* regdef:GR32 */, def %0, "
                     "2147483657 /* reguse tiedto:$0 */, %1";
  EXPECT_EQ(classNumbersIn(Text).lookup("GR32"), 1U);
  EXPECT_EQ(renumberAsmClasses(Text, {{"GR32", 2}}),
            "0 /* attdialect */, 196618 /* regdef:GR32 */, def %0, "
            "2147483657 /* reguse tiedto:$0 */, %1");
}

} // namespace
} // namespace rafuzz
