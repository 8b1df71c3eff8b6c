// Something that answers neutral problems, and the compiler that it makes.

#ifndef RAFUZZ_HARNESS_PROBLEM_ALLOCATOR_H
#define RAFUZZ_HARNESS_PROBLEM_ALLOCATOR_H

#include "harness/compiler/Compiler.h"
#include "rafuzz/Problem.h"

namespace rafuzz::problem {

/// The described targets that serve as machines. See builtInMachine().
inline constexpr llvm::StringRef BuiltInMachines[] = {"x86", "aarch64", "r600"};

/// A function with its machine.
struct Problem {
  Machine M;
  Function F;

  /// As a file.
  std::string text() const;
};

/// It takes problems in place of MIR, and has no passes, flags or targets.
class NeutralCompiler : public Compiler {
public:
  Traits traits() const override { return {.IsNeutral = true}; }
  std::string version() const override { return ""; }
  bool hasOption(llvm::StringRef) const override { return false; }
  llvm::Error accept(const LlcFlags &Flags) const override;

  llvm::Expected<Source> textAtStop(const Source &, const Request &,
                                    llvm::StringRef) const override;
  llvm::Expected<Spelled> spell(const Source &Input,
                                const Request &) const override {
    return Spelled{{}, Input.Text};
  }
};

/// What became of one problem.
struct Attempt {
  /// Until it is judged, this is only why there is no answer.
  Outcome What;
  std::optional<Answer> Given = std::nullopt;
  /// From the question to the answer.
  double Seconds = 0;
};

class AnsweringCompiler : public NeutralCompiler {
public:
  virtual const Support &support() const = 0;

  /// Asks, and judges the answer. The allocator's name stands for the pass.
  Attempt attempt(const Machine &M, const Function &F, const Limits &Bounds,
                  Scrutiny How = {}) const;

  const AnsweringCompiler *answering() const override { return this; }
  using Compiler::run;
  llvm::Error run(const Source &Input, const Request &How,
                  RunObserver &Observer) const override;

private:
  virtual Attempt ask(const Machine &M, const Function &F,
                      const Limits &Bounds) const = 0;
};

/// The program that \p Command starts, which is asked here what it supports.
llvm::Expected<std::shared_ptr<const Compiler>>
externalAllocator(const std::string &Command, const Limits &Bounds);

/// One of LLVM's four, for the machine x86 or aarch64 with all of its
/// registers.
std::shared_ptr<const Compiler> allocatorOfLLVM(const std::string &Name);

/// Allocates nothing: \p Answers are those to any input, in its order.
std::shared_ptr<const Compiler> answerFile(Source Answers);

} // namespace rafuzz::problem

#endif
