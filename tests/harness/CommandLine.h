// Runs the rafuzz program as a user would, in a folder of the test's own.

#ifndef RAFUZZ_TESTS_HARNESS_COMMANDLINE_H
#define RAFUZZ_TESTS_HARNESS_COMMANDLINE_H

#include "llvm/Support/JSON.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace rafuzz {

struct Reply {
  int Code;
  std::string Out;
  std::string Err;

  /// Fails the test unless standard output is one JSON object.
  llvm::json::Object json() const;
  /// "function verdict" or "function verdict pass" for each of "results".
  std::vector<std::string> results() const;
};

class CommandLine : public testing::Test {
protected:
  void SetUp() override;
  void TearDown() override;

  /// In \p Script, `rafuzz` and `llc` are those of this build, and $TOOLS has
  /// LLVM's other programs. $CORPUS and $INPUTS are folders of inputs.
  /// $REWRITER, $FRAME and $EXPANSION are passes as that llc spells them.
  Reply shell(const std::string &Script) const;
  void write(const std::string &Name, llvm::StringRef Text) const;
  std::string read(const std::string &Name) const;
  /// An executable stand-in for llc. In \p Body, $input names a copy of its
  /// input.
  void writeLlc(const std::string &Name, const std::string &Body) const;

  /// Whether this LLVM is newer than 22, and no longer gives \p Verdict for
  /// \p File in $CORPUS.
  bool hasFixed(const std::string &File, const std::string &Verdict) const;

  std::string Folder;
};

/// For a test that needs a real bug, which any day's snapshot may have lost.
#define SKIP_IF_FIXED(File, Verdict)                                           \
  if (hasFixed(File, Verdict))                                                 \
  GTEST_SKIP() << "this LLVM has fixed " << (File)

/// Sorted.
std::vector<std::string> namesIn(const std::string &Folder);
std::string nameOfTest(const testing::TestParamInfo<std::string> &File);

/// Two x86-64 functions, `sum` and `twice`. `sum` spills.
extern const char *const SampleIR;

} // namespace rafuzz

#endif
