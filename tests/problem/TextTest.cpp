#include "tests/problem/Toy.h"

#include <gmock/gmock.h>

using namespace testing;

namespace rafuzz::problem {
namespace {

std::string errorOfFunction(const std::string &Body) {
  std::string Text =
      sectionOf("function", "value %0 word; value %1 word; " + Body);
  Reader In(Text);
  return In.readFunction(toy()) ? "" : In.error();
}

TEST(NeutralText, SaysWhatIsWrongWithAFunction) {
  for (auto [Body, Error] : std::vector<std::pair<const char *, const char *>>{
           {"block 1", "line 4: blocks are numbered in order, and 0 is due"},
           {"block 0; 0 op def:%0,fixed=z", "line 5: no register is named 'z'"},
           {"block 0; 0 op def:0", "'0' is not a value"},
           {"block 0; 0 op def:%0,late", "no constraint is named 'late'"},
           {"block 0; 0 op def:%0", "block 0 needs one exit"},
           {"block 0 to 0; 0 exit", "goes to the entry"},
           {"block 0; 0 exit; block 1; 1 exit", "block 1 has no predecessor"},
           {"block 0; 0 op def:%0; 1 op def:%0; 2 exit", "%0 is defined twice"},
           {"block 0; 0 op def:%0 use:%0; 1 exit",
            "%0 is used where some path has not defined it"},
           {"block 0 to 1 2; 0 exit; block 1 to 2; 1 op def:%0; 2 exit; block "
            "2; 3 exit use:%0",
            "%0 is used where"},
           {"block 0 to 1; 0 op def:%0; 1 exit; block 1; phi %1 1:%0; 2 exit",
            "not one for each predecessor"},
           {"block 0; 0 op def:%0,class=half; 1 exit",
            "no part of its value's"},
           {"block 0; 0 op def:%0,fixed=sp; 1 exit",
            "fixes a register that is reserved"},
           {"block 0; 0 op def:%0,tied=0; 1 exit", "no earlier, whole use"},
           {"block 0; 0 op def:%0,part=0+2; 1 exit", "is not tied to the rest"},
           {"block 0; 0 op def:%0; 1 exit use:%0,part=3+2",
            "outside its value"},
           {"block 0; 0 const def:%0,early; 1 exit", "with no constraint"},
           {"block 0; 0 exit def:%0", "defines nothing"}})
    EXPECT_THAT(errorOfFunction(Body), HasSubstr(Error)) << Body;
}

TEST(NeutralText, SaysWhatIsWrongWithAMachine) {
  for (auto [Body, Error] : std::vector<std::pair<const char *, const char *>>{
           {"register a A:0+4", "from 1 to 256 classes"},
           {"register a A:60+8; class w 4 a", "within the first 64 bytes"},
           {"register a A:0+4 A:3+2; class w 4 a", "has a byte twice"},
           {"register a A:0+4; register a B:0+4; class w 4 a",
            "declared twice"},
           {"register a A:0+4; class w 8 a", "is wider than a"},
           {"register a A:0+4; reserved a; class w 4 a",
            "no register that may be used"},
           {"register a A; class w 4 a", "line 2: '' is not OFFSET+BYTES"},
           {"reserved a", "no register is named 'a'"}}) {
    std::string Text = sectionOf("machine", Body);
    Reader In(Text);
    EXPECT_FALSE(In.readMachine()) << Body;
    EXPECT_THAT(In.error(), HasSubstr(Error)) << Body;
  }
}

TEST(NeutralText, RefusesALaterVersion) {
  Reader In("# from the future\nrafuzz 2\n");
  EXPECT_FALSE(In.readVersion());
  EXPECT_EQ(In.error(),
            "line 2: this rafuzz reads only version 1 of the format");
}

TEST(NeutralMachine, IsRestrictedToWhatIsSupported) {
  auto ClassesFor = [](const Support &Declared) {
    std::string Text = print(restricted(toy(), Declared));
    return Text.substr(Text.find("class"));
  };
  EXPECT_EQ(print(restricted(toy(), {"all", AllFeatures})),
            print(*Reader(print(restricted(toy(), {"all", AllFeatures})))
                       .readMachine()));
  EXPECT_EQ(ClassesFor({"least"}), "class word 4 a b c\nend\n");
  EXPECT_EQ(ClassesFor({"narrow", Narrow | Reserved}),
            "class word 4 a b c sp\nclass low 4 a b\nend\n");
  EXPECT_EQ(ClassesFor({"two", Overlaps, 2, 2}),
            "class word 4 a b\nclass half 2 al ah\nend\n");
}

} // namespace
} // namespace rafuzz::problem
