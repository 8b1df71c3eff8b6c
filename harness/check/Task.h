// What a checker's child is asked to do, and how it answers.

#ifndef RAFUZZ_HARNESS_CHECK_TASK_H
#define RAFUZZ_HARNESS_CHECK_TASK_H

#include "harness/pipeline/Source.h"
#include "harness/pipeline/SpanJudge.h"
#include "harness/process/ProcessPool.h"

#include <map>

namespace rafuzz {

struct CheckOptions {
  /// The path of the compiler to test. Empty for the LLVM inside rafuzz.
  std::string Llc;
  /// Z3 repeats every interference check, not only a sample of them.
  bool AlwaysSolve = false;
  /// Take a close look at once, so that `unknown` gets remarks too.
  bool Explain = false;
  /// Take no second look, and so leave the blame rough.
  bool LooksOnce = false;
  Limits Bounds;
  /// The input is MIR as rafuzz prints it.
  bool IsGenerated = false;
};

struct Task {
  std::shared_ptr<const Source> Input;
  LlcFlags Flags;
  /// If set, nothing is compiled: this is what the input became.
  std::shared_ptr<const Source> Output;
};

/// The functions that one child is to judge, by their order in the input.
struct Agenda {
  /// Those that earlier children dealt with, and the look that each still
  /// needs.
  std::map<unsigned, std::optional<Look>> Seen;
  /// For the others. Nothing once a child has reached the end of the input.
  std::optional<Look> FirstLook = Look::First;

  /// An earlier child died in LLVM's parser, reading what llc printed.
  bool IsWary = false;

  std::optional<Look> lookAt(unsigned Function) const;
  bool isDone() const;
};

/// In the child: a crash from here on is blamed on \p Function.
void reportBegin(unsigned Function, llvm::StringRef Name,
                 llvm::StringRef Target);
/// In the child. \p IsFinal says that a second look would add nothing.
void reportOutcome(unsigned Function, const Outcome &O, bool IsFinal);

/// The three kinds of child.
llvm::Error judgeInProcess(const Task &Work, const Agenda &ToDo,
                           const CheckOptions &Options);
llvm::Error judgeThroughLlc(const Task &Work, const Agenda &ToDo,
                            const CheckOptions &Options);
llvm::Error judgePair(const Task &Work, const Agenda &ToDo);

} // namespace rafuzz

#endif
