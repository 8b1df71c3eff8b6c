#include "reports/CrashLog.h"

#include <gmock/gmock.h>

using namespace testing;

namespace rafuzz {
namespace {

std::string causeOf(llvm::StringRef Log) {
  return describeCrash(Log, parseStackDump(Log).Frames).Cause;
}

TEST(CrashLog, AnAssertionLosesItsPath) {
  EXPECT_EQ(causeOf("llc: /home/x/SplitKit.cpp:12: void f(): Assertion `N > 0 "
                    "&& \"Empty\"' failed.\n"),
            "Assertion `N > 0 && \"Empty\"' failed.");
}

TEST(CrashLog, AFatalErrorLosesItsRegistersAndNames) {
  EXPECT_EQ(causeOf("LLVM ERROR: Use of %17 in 'f3' at 0x1f0 needs $x9\n"),
            "Use of _ in _ at _ needs _");
}

TEST(CrashLog, AnUnreachableKeepsItsMessage) {
  EXPECT_EQ(causeOf("Impossible copy\nUNREACHABLE executed at /x/A.cpp:4!\n"),
            "Impossible copy");
}

TEST(CrashLog, AStackDumpGivesThePassTheFunctionAndTheFrames) {
  const char *Log =
      "Stack dump:\n"
      "2.\tRunning pass 'Greedy Register Allocator' on function '@f63'\n"
      "0  libLLVM.so 0x00007f0000000001 llvm::sys::PrintStackTrace(int) + 6\n"
      "1  libc.so.6  0x00007f0000000002\n"
      "2  libLLVM.so 0x00007f0000000003 void llvm::SmallVectorImpl<int>::f()\n"
      "3  libLLVM.so 0x00007f0000000004 llvm::LiveRange::find(llvm::X) + 9\n"
      "4  libLLVM.so 0x00007f0000000005 bool (anonymous namespace)::A<int, "
      "B<char>>::run(int) const + 1\n"
      "5  libLLVM.so 0x00007f0000000006 llvm::Outer::run() + 1\n";
  EXPECT_EQ(parseStackDump(Log).PassTitle, "Greedy Register Allocator");
  EXPECT_EQ(parseStackDump(Log).Function, "f63");
  EXPECT_EQ(causeOf(Log), "killed in LiveRange::find, called from A::run");
}

TEST(CrashLog, TheCoalescerIsNotBlamedForItsInput) {
  Judgement J = describeCrash(
      "# Before register coalescing\n*** Bad machine code: Stale ***\n"
      "LLVM ERROR: Found 1 machine code errors.\n",
      {});
  EXPECT_EQ(J.Result, Verdict::Unknown);
}

TEST(CrashLog, TheVerifierMakesItMalformed) {
  Judgement J = describeCrash("*** Bad machine code: Illegal register ***\n"
                              "- function:    f\n"
                              "- basic block: %bb.3 loop (0x55)\n"
                              "- instruction: 48B\t$eax = COPY $al\n"
                              "- operand 1:   $al\n"
                              "LLVM ERROR: Found 1 machine code errors.\n",
                              {});
  EXPECT_EQ(J.Result, Verdict::Malformed);
  EXPECT_EQ(J.Cause, "Illegal register");
  EXPECT_THAT(J.Remarks,
              ElementsAre(FieldsAre(
                  "bb.3", "$eax = COPY $al", "",
                  "the machine verifier says: Illegal register ($al)")));
}

} // namespace
} // namespace rafuzz
