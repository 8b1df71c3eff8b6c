#include "support/Splicer.h"

#include <gtest/gtest.h>

namespace rafuzz {
namespace {

TEST(Splicer, NumbersFollowThoseBeforeAndStringsStay) {
  Splicer Whole;
  const char *Text = "call void asm \"add x0, #1 !2\"() #0, !dbg !4\n";
  EXPECT_EQ(Whole.renumbered(Text), Text);
  EXPECT_EQ(Whole.renumbered(Text),
            "call void asm \"add x0, #1 !2\"() #5, !dbg !9\n");
  EXPECT_EQ(Whole.renumbered("variable: '!0' !DIExpression()"),
            "variable: '!10' !DIExpression()");
}

TEST(Splicer, ANameIsDeclaredOnce) {
  Splicer Whole;
  const std::string Shared = "target triple = \"x\"\n@g = external global i8\n"
                             "; Function Attrs: cold\ndeclare void @f() #0\n"
                             "!llvm.module.flags = !{!0}\n",
                    Own = "declare void @f1()\n!llvm.dbg.cu = !{!1}\n";
  EXPECT_EQ(Whole.withoutRepeats(Shared), Shared);
  EXPECT_EQ(Whole.withoutRepeats(Shared + Own), Own);
}

} // namespace
} // namespace rafuzz
