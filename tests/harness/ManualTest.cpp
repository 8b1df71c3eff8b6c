// The commands of docs/walkthroughs.md print what it shows.

#include "support/Files.h"
#include "tests/harness/CommandLine.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace rafuzz {
namespace {

class Walkthrough : public CommandLine {
protected:
  void SetUp() override {
    CommandLine::SetUp();
    shell("mkdir -p {main,patched,mended}/bin; cp sample.ll program.ll; "
          "for side in main mended; do cp -P bin/llc $side/bin; done; "
          "ln -s '" RAFUZZ_SOURCE_DIR "'/{corpus,scripts} .; mkdir empty");
    writeLlc("patched/bin/llc", "llc \"$@\" | sed '/MOV32mr %stack.*(store/d'");
  }

  /// The same command with a few small cases in place of its time.
  static std::string hurried(StringRef Command) {
    if (Command.starts_with("rafuzz reduce"))
      return Regex("--time [0-9a-z]+").sub("--time 2s", Command);
    std::string Few = "--cases 12 --size 40 --seed 1 --no-reduce";
    if (Command.starts_with("scripts/nightly"))
      Few += " --rafuzz rafuzz --corpus empty --allocator greedy";
    return Regex("--time [0-9a-z]+").sub(Few, Command);
  }

  void follow(StringRef Heading) const {
    std::string Page =
        cantFail(readFile(RAFUZZ_SOURCE_DIR "/docs/walkthroughs.md"));
    StringRef Section =
        StringRef(Page).split(Heading).second.split("\n## ").first;
    Reply Last = {};
    unsigned NumShown = 0;
    for (bool IsInBlock = false; StringRef Line : split(Section, '\n')) {
      if (Line.starts_with("```")) {
        IsInBlock = !IsInBlock;
      } else if (IsInBlock && Line.consume_front("$ ")) {
        Last = shell(hurried(Line));
      } else if (IsInBlock) {
        std::string Pattern =
            join(map_range(split(Line, "..."), Regex::escape), ".*");
        EXPECT_TRUE(Regex("^" + Pattern + "$", Regex::Newline).match(Last.Out))
            << Line.str() << "\nis not in:\n"
            << Last.Out << Last.Err;
        ++NumShown;
      }
    }
    EXPECT_GT(NumShown, 0U);
  }
};

TEST_F(Walkthrough, ForAPatch) { follow("## Before you send"); }

TEST_F(Walkthrough, ForAMiscompile) {
  SKIP_IF_FIXED("../findings/x86-push-ignores-moved-stack-pointer.ll", "wrong");
  follow("## When you suspect");
}

TEST_F(Walkthrough, ForANightlyJob) { follow("## Running it every night"); }

TEST_F(Walkthrough, ForAnotherAllocator) { follow("## Testing an allocator"); }

} // namespace
} // namespace rafuzz
