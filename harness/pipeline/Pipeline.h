// The passes that llc would run, with a probe between each two of the span.

#ifndef RAFUZZ_HARNESS_PIPELINE_PIPELINE_H
#define RAFUZZ_HARNESS_PIPELINE_PIPELINE_H

#include "harness/pipeline/LlcFlags.h"
#include "harness/pipeline/PassObserver.h"
#include "support/LLVMVersion.h"

#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/LegacyPassManager.h"

namespace rafuzz {

class SpillTrap;

class PipelineObserver : public PassObserver {
public:
  /// Asked before instruction selection. False leaves \p F out.
  virtual bool wants(const llvm::Function &) { return true; }
  /// Whether an unwanted \p F is known to get through the passes.
  virtual bool isHarmless(const llvm::Function &) { return false; }
  /// LLVM reported an error outside the allocator, and will carry on.
  virtual void onError(llvm::StringRef Message) = 0;
};

class Pipeline {
public:
  enum class Use {
    WholeModule, ///< run(Observer), once.
    ToTheEnd,    ///< The same with every pass, and one probe after the last.
    ByFunction,  ///< run(F, Observer), any number of times. Needs a start flag.
    Unobserved,  ///< The same without probes, to time LLVM alone.
  };

  /// \p Flags must be in effect, now and when the pipeline runs. Passes after
  /// the span are left out. \p Machine and \p M must outlive the result.
  static llvm::Expected<std::unique_ptr<Pipeline>>
  create(compat::CodeGenTargetMachine &Machine, llvm::Module &M,
         std::unique_ptr<llvm::MachineModuleInfoWrapperPass> Info,
         const LlcFlags &Flags, Use How);
  ~Pipeline();

  /// \p Flags, with a start and a stop that our LLVM has for \p Machine. No
  /// flags may be in effect.
  static llvm::Expected<LlcFlags> fit(compat::CodeGenTargetMachine &Machine,
                                      LlcFlags Flags);

  const Span &span() const { return Plan; }
  llvm::MachineModuleInfo &machineInfo() const { return Info; }

  /// Each machine function is freed after its last pass.
  void run(PipelineObserver &Observer);
  void run(llvm::Function &F, PipelineObserver &Observer);

private:
  Pipeline(compat::CodeGenTargetMachine &Machine, llvm::Module &M,
           llvm::MachineModuleInfo &Info, Span Plan);

  void schedule(llvm::legacy::PassManagerBase &Manager,
                llvm::MutableArrayRef<std::unique_ptr<llvm::Pass>> Passes,
                Use How);
  void watch(PipelineObserver &Observer);
  static void forwardError(const llvm::DiagnosticInfo *Diagnostic, void *Self);
  bool isWatched(const llvm::Function &F) const {
    return !F.hasAvailableExternallyLinkage() && &F != Unwatched;
  }
  void enter(llvm::Function &F);
  void probe(Position At, llvm::Function &F, const llvm::Pass &Probe);
  void probeIR(Position At, llvm::Function &F);
  void spare(llvm::Function &F);
  void leave(llvm::Function &F);

  compat::CodeGenTargetMachine &Machine;
  llvm::Module &M;
  llvm::MachineModuleInfo &Info;
  Span Plan;
  Listing Emitted;
  std::unique_ptr<llvm::legacy::PassManager> ModulePasses;
  std::unique_ptr<llvm::legacy::FunctionPassManager> FunctionPasses;
  PipelineObserver *Watcher = nullptr;
  bool IsInAllocator = false;
  /// It is compiled only for the sake of its callers.
  const llvm::Function *Unwatched = nullptr;
  std::unique_ptr<SpillTrap> Trap;
  llvm::DenseMap<llvm::Function *, llvm::GlobalValue::LinkageTypes> Spared;
};

} // namespace rafuzz

#endif
