#include "harness/pipeline/FileFlags.h"
#include "harness/pipeline/LlcOptions.h"

#include <gtest/gtest.h>

using namespace llvm;

namespace rafuzz {
namespace {

LlcFlags firstLine(StringRef Text) { return FileFlags::read(Text).Accepted; }

std::string withAllocator(StringRef Line, StringRef Allocator) {
  return firstLine(Line).setAllocator(Allocator).command();
}

TEST(LlcFlags, EverySpellingMeansTheSame) {
  cantFail(ScopedOptions::apply({})); // Links in the options that llc has.
  EXPECT_EQ(cantFail(LlcFlags::parse({"--mtriple", "arm", "-O=1", "-mcpu", "a",
                                      "-o", "-", "-fast-isel"}))
                .command(),
            "llc -mtriple=arm -O1 -mcpu=a -fast-isel");
}

TEST(LlcFlags, TheFirstLineGivesFlagsOnlyIfItIsAnLlcCommand) {
  EXPECT_EQ(firstLine("; llc-22 -O0 in.ll\r\n-O1").command(), "llc -O0");
  EXPECT_TRUE(firstLine("; RUN: llc -O0").empty());
  EXPECT_TRUE(firstLine("\n# llc -O0").empty());
}

TEST(LlcFlags, AFileCannotLoadAPlugin) {
  EXPECT_EQ(firstLine("# llc -load x.so -O0").command(), "llc -O0");
}

TEST(LlcFlags, TheCommandIsQuotedAndReadsBack) {
  LlcFlags Flags;
  Flags.set("mcpu", "it's $(x)");
  EXPECT_EQ(Flags.command(), R"(llc '-mcpu=it'\''s $(x)')");
  EXPECT_EQ(firstLine("# " + Flags.command()).value("mcpu"), "it's $(x)");
}

TEST(LlcFlags, AnAllocatorBringsItsPipeline) {
  EXPECT_EQ(withAllocator("# llc", "greedy"), "llc");
  EXPECT_EQ(withAllocator("# llc -O0", "fast"), "llc -O0");
  EXPECT_EQ(withAllocator("# llc", "fast"),
            "llc -regalloc=fast -optimize-regalloc=0");
  EXPECT_EQ(withAllocator("# llc -O0", "pbqp"),
            "llc -O0 -regalloc=pbqp -optimize-regalloc=1");
  EXPECT_EQ(withAllocator("# llc -regalloc=basic", "greedy"), "llc");
}

TEST(LlcFlags, TheStartAndStopMoveToPassesThatRun) {
  EXPECT_EQ(withAllocator("# llc -start-before=detect-dead-lanes "
                          "-stop-after=virtregrewriter",
                          "fast"),
            "llc -regalloc=fast -optimize-regalloc=0 "
            "-start-before=phi-node-elimination -stop-after=regallocfast");
}

} // namespace
} // namespace rafuzz
