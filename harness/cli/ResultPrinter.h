// Prints the results of `check` and `verify` in the order of the files, as soon
// as that order allows.

#ifndef RAFUZZ_HARNESS_CLI_RESULTPRINTER_H
#define RAFUZZ_HARNESS_CLI_RESULTPRINTER_H

#include "harness/cli/Command.h"
#include "reports/Tally.h"

#include <deque>

namespace rafuzz {

class ResultPrinter {
public:
  explicit ResultPrinter(bool AsJSON) : AsJSON(AsJSON) {}

  /// Keeps a place for the result that the returned function will be given.
  /// \p Flags are those of the compilation, if there is one.
  std::function<void(CheckResult)> reserve(const std::string &File,
                                           std::optional<LlcFlags> Flags = {});
  void addError(const std::string &File, std::string Message) {
    reserve(File)({{}, std::move(Message)});
  }
  /// \p File has code that cannot be judged.
  void addBare(const std::string &File) { Bare.push_back(File); }
  /// Whether there has been neither a verdict nor an error.
  bool isEmpty() const { return !Verdicts.total() && Errors.empty(); }
  ExitCode finish();

private:
  struct Slot {
    std::string File;
    std::optional<LlcFlags> Flags;
    std::optional<CheckResult> Result;
  };

  static llvm::json::Object announce(const Slot &Done);
  void print(const Slot &Done);
  void print(const std::string &File, const llvm::json::Object &Common,
             const Outcome &O);

  bool AsJSON;
  std::deque<Slot> Waiting;
  Tally Verdicts;
  TrustTally Trusted;
  llvm::json::Array Results, Errors;
  std::vector<std::string> Bare;
  std::string LatestProblem;
};

} // namespace rafuzz

#endif
