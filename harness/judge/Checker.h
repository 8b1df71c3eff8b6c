// Judges each function of a text, in child processes. A crash or a hang costs
// the one function where it happens.

#ifndef RAFUZZ_HARNESS_JUDGE_CHECKER_H
#define RAFUZZ_HARNESS_JUDGE_CHECKER_H

#include "harness/judge/Judge.h"

namespace rafuzz {

struct CheckOptions {
  std::shared_ptr<const Compiler> Tested = builtInCompiler();
  Limits Bounds = {};
  JudgeOptions Looks = {};
  /// As in Request.
  bool IsGenerated = false;

  Request request(LlcFlags Flags) const {
    return {std::move(Flags), Bounds, IsGenerated};
  }
};

struct CheckResult {
  /// One for each function, in the order of the input.
  std::vector<Outcome> Outcomes;
  /// Why the input, or the rest of it, could not be compiled. Usually empty.
  std::string Problem;
  /// What LLVM printed on the way: warnings, and the output of -print-after.
  std::string Log = {};
  /// Empty if no function was compiled.
  std::string Triple = {};
  /// Beside each outcome.
  std::vector<bool> HaveSpilled = {};

  /// Whether that is all the problem.
  bool lacksFunctions() const {
    return llvm::StringRef(Problem).ends_with(Source::NoFunctions);
  }
};

/// In a problem, before what LLVM died of.
inline constexpr const char *FailsBeforeAllocation =
    "LLVM fails before register allocation: ";

/// The way to learn what becomes of some text; Outcome::id is its signature.
CheckResult checkContained(Source Input, const LlcFlags &Flags,
                           const CheckOptions &Options);
/// The same under runRecovering, which spares the forks and keeps the oracles'
/// tables.
CheckResult checkHere(const Source &Input, const LlcFlags &Flags,
                      const CheckOptions &Options);

/// Those with which a stock llc shows a \p Fault that we saw with \p Flags.
LlcFlags flagsToShow(const Outcome &Fault, LlcFlags Flags);
/// The file with that command, made in a child.
llvm::Expected<std::string> reproducerContained(const Source &Input,
                                                const LlcFlags &Flags,
                                                const Outcome &Fault,
                                                const CheckOptions &Options);

/// Does what checkContained does for many inputs at once.
class Checker {
public:
  Checker(CheckOptions Options, unsigned Jobs)
      : Options(std::move(Options)), Jobs(Jobs) {}

  /// Returns as soon as the work has started. \p OnResult is called from here
  /// or from finish(). This input may have \p Special options.
  void start(std::shared_ptr<const Source> Input, const LlcFlags &Flags,
             std::function<void(CheckResult)> OnResult,
             std::optional<CheckOptions> Special = std::nullopt);
  void finish() { waitForFewerThan(1); }

  std::function<void()> WhileWaiting = nullptr;
  /// The looks taken at functions so far, those of unfinished inputs included.
  uint64_t NumLooks = 0;

private:
  class Job;
  void waitForFewerThan(unsigned Children);

  CheckOptions Options;
  unsigned Jobs;
  ProcessPool Pool;
};

} // namespace rafuzz

#endif
