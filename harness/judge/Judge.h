// The only owner of looks and signatures. Every function gets a first look, and
// those that it does not clear get up to two more, each in a later run.

#ifndef RAFUZZ_HARNESS_JUDGE_JUDGE_H
#define RAFUZZ_HARNESS_JUDGE_JUDGE_H

#include "harness/compiler/Compiler.h"
#include "harness/judge/SpanJudge.h"

#include <map>

namespace rafuzz {

struct JudgeOptions {
  /// Z3 repeats every interference check, not only a sample of them.
  bool AlwaysSolve = false;
  /// Take a close look at once, so that `unknown` gets remarks too.
  bool Explain = false;
  /// Which second looks to take. Without one, the blame stays rough.
  bool LooksClosely = true, AsksFeasibility = true;
  /// As in LookOptions.
  bool Measures = false;
  /// If there are any, only functions with these names are judged. Each is as
  /// in the file, or demangled, with or without its scope and parameters.
  std::vector<std::string> Functions = {};
  /// May change how a function is looked at.
  std::function<void(unsigned Index, LookOptions &)> Adjust = nullptr;
};

/// What one look, or all so far, made of a function.
struct Ruling {
  unsigned Index = 0;
  Outcome What;
  std::optional<Look> Next = std::nullopt;
  bool HasSpilled = false;
  /// As SpanJudge::finalCode.
  uint64_t FinalCode = 0;
};

/// The functions of one input, and the look that each still needs. It is a
/// value, so that a child can take looks while its parent keeps the record.
class Docket {
public:
  Docket(const Compiler &Tested, Request How, JudgeOptions Options);

  struct Listener {
    /// A crash from here on is that function's. A neutral one has no triple.
    llvm::function_ref<void(unsigned Index, llvm::StringRef Name,
                            llvm::StringRef Target, llvm::StringRef Triple)>
        OnBegin;
    llvm::function_ref<void(Ruling)> OnRuling;
  };
  /// One run of the compiler, with the look that each function needs. \p Input
  /// is a Source or LiveFunctions.
  template <typename Workload>
  llvm::Error takeLooks(Workload &Input, Listener Tell) const {
    return Tested.run(Input, How, *observer(Tell));
  }

  void record(Ruling New);
  /// A run has reached the end of the input, so every function is known.
  void close() { FirstLook.reset(); }
  bool isClosed() const { return !FirstLook; }
  bool isDone() const;

  /// In the order of the input.
  std::vector<Ruling> takeRulings();

private:
  class Sitting;

  std::unique_ptr<RunObserver> observer(Listener Tell) const;
  std::optional<Look> lookAt(unsigned Index) const;

  const Compiler &Tested;
  Request How;
  JudgeOptions Options;
  std::optional<Look> FirstLook;
  std::map<unsigned, Ruling> Rulings;
};

/// Takes every look in this process, which a crash of a linked-in LLVM ends.
/// There is one ruling for each function, in order.
llvm::Expected<std::vector<Ruling>> judge(const Compiler &Tested,
                                          LiveFunctions &Input,
                                          const Request &How,
                                          const JudgeOptions &Options);
llvm::Expected<std::vector<Ruling>> judge(const Compiler &Tested,
                                          const Source &Input,
                                          const Request &How,
                                          const JudgeOptions &Options);

/// The outcome of a crash or hang that was caught outside the compiler's run.
Outcome judgeFailure(Outcome Failure, llvm::StringRef Function,
                     llvm::StringRef Target, llvm::StringRef Allocator);

} // namespace rafuzz

#endif
