// Something that puts functions through passes and shows them on the way: the
// LLVM inside rafuzz, an outside llc, a pair of files, or an allocator of
// neutral problems. Flags and pass names are always as the table has them.

#ifndef RAFUZZ_HARNESS_COMPILER_COMPILER_H
#define RAFUZZ_HARNESS_COMPILER_COMPILER_H

#include "harness/pipeline/PipelineCache.h"
#include "harness/pipeline/Source.h"
#include "harness/problem/Scrutiny.h"
#include "harness/process/ProcessPool.h"

namespace rafuzz {

namespace problem {
class AnsweringCompiler;
} // namespace problem

/// Machine functions in memory, which can be made again for each run.
class LiveFunctions {
public:
  virtual ~LiveFunctions() = default;

  virtual unsigned size() const = 0;
  virtual std::string name(unsigned Index) const = 0;
  /// A fresh copy, for the module of pipelines().
  virtual std::unique_ptr<llvm::MachineFunction> build(unsigned Index) = 0;
  virtual PipelineCache &pipelines() = 0;
  /// MIR with these functions, in this order.
  virtual std::string print(llvm::ArrayRef<unsigned> Indices) = 0;
};

struct Request {
  LlcFlags Flags;
  Limits Bounds = {};
  /// The input is MIR as rafuzz prints it, and is known to be valid.
  bool IsGenerated = false;
  /// Those of `Flags` that are known to add and remove no pass.
  LlcFlags Tuning = {};
  /// If set, makes a function of the input for less than reading it costs.
  llvm::function_ref<std::unique_ptr<llvm::MachineFunction>(unsigned Index)>
      Build = nullptr;
};

/// Follows one run. Functions are numbered in the order of the input, and
/// several may be under way at once.
class RunObserver {
public:
  virtual ~RunObserver() = default;

  virtual bool wants(unsigned Index, llvm::StringRef Name) = 0;
  /// Whether an earlier run found the function to be right.
  virtual bool isCleared(unsigned /*Index*/) const { return false; }
  /// The function enters \p Plan. That and the result live until end() or
  /// fail().
  virtual PassObserver &begin(unsigned Index, llvm::StringRef Name,
                              const llvm::Triple &Target, const Span &Plan) = 0;
  /// Our machine verifier may be stricter than the compiler's own, which
  /// \p RejectsToo asks.
  virtual void end(unsigned Index, llvm::function_ref<bool()> RejectsToo) = 0;
  /// The compiler died on it, refused it, or printed what cannot be read.
  virtual void fail(unsigned Index, Outcome Failure) = 0;
  /// In place of those three for a neutral problem, which has no passes to
  /// watch.
  virtual void
  decide(unsigned /*Index*/, llvm::StringRef /*Name*/,
         llvm::StringRef /*Machine*/,
         llvm::function_ref<Outcome(problem::Scrutiny)> /*Decide*/) {}
};

class Compiler {
public:
  struct Traits {
    /// The interference oracle can run.
    bool ShowsAssignment = false;
    /// It can be linked with libFuzzer, and make code for us to run.
    bool IsLinkedIn = false;
    /// A run costs as much as dozens of functions, so those come in batches.
    bool IsSlowToStart = false;
    /// It knows which passes it runs, so one of them can be blamed.
    bool NamesPasses = true;
    /// It takes neutral problems, and nothing else.
    bool IsNeutral = false;
  };

  virtual ~Compiler() = default;

  virtual Traits traits() const = 0;
  /// Whether its passes have LLVM's assertions.
  virtual bool hasAssertions() const { return false; }
  /// For messages: "LLVM 22.1.8", or a path.
  virtual std::string title() const = 0;
  /// Of its LLVM: "22.1.8". Empty if it does not tell.
  virtual std::string version() const { return LLVM_VERSION_STRING; }
  /// The fields of finding.json that name it.
  virtual llvm::json::Object origin() const {
    return llvm::json::Object{{"llvm", version()}};
  }
  /// The value of --llc or --external that chooses it. Empty if none is needed.
  virtual std::string program() const { return ""; }

  /// Null unless it can be asked for the answer to a neutral problem.
  virtual const problem::AnsweringCompiler *answering() const {
    return nullptr;
  }

  virtual bool hasOption(llvm::StringRef Name) const;
  /// Whether both it and our own LLVM were built with this target.
  virtual bool hasTarget(const llvm::Triple &Target) const;
  /// Fails for flags that are wrong whatever the input.
  virtual llvm::Error accept(const LlcFlags &Flags) const;

  // The rest may crash or hang with LLVM, so it is for a child.

  /// See ImpliedFlags.h.
  virtual llvm::Expected<LlcFlags> impliedFlags(const Source &Input,
                                                const Request &How) const;

  /// An error means that the rest of the input cannot be compiled.
  virtual llvm::Error run(const Source &Input, const Request &How,
                          RunObserver &Observer) const = 0;
  virtual llvm::Error run(LiveFunctions &Input, const Request &How,
                          RunObserver &Observer) const;

  /// The MIR that it prints for \p Function where the flags stop.
  virtual llvm::Expected<Source> textAtStop(const Source &Input,
                                            const Request &How,
                                            llvm::StringRef Function) const = 0;

  /// By function, a hash of that MIR. Those that it fails on are missing, and
  /// so are all if to print costs as much as to judge.
  virtual llvm::StringMap<uint64_t>
  hashesAtStop(const Source & /*Input*/, const Request & /*How*/) const {
    return {};
  }

  /// \p Input and its flags as a stock llc of this LLVM takes them.
  struct Spelled {
    LlcFlags Flags;
    std::string Text;
  };
  virtual llvm::Expected<Spelled> spell(const Source &Input,
                                        const Request &How) const = 0;
  /// The same as one file, whose first line is the llc command.
  llvm::Expected<std::string> reproducer(const Source &Input,
                                         const Request &How) const;

  /// Shows \p Function, or each if that is empty, to an observer from \p Make.
  /// Functions on which the compiler fails are passed over.
  llvm::Error
  show(const Source &Input, const Request &How, llvm::StringRef Function,
       llvm::function_ref<std::unique_ptr<PassObserver>(const Span &)> Make)
      const;
};

std::shared_ptr<const Compiler> builtInCompiler();
std::shared_ptr<const Compiler> outsideCompiler(std::string Path);
/// Compiles nothing: \p Output is what any input became.
std::shared_ptr<const Compiler> filePair(Source Output);

} // namespace rafuzz

#endif
