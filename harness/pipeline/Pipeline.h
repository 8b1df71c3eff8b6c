// The passes that llc would run, with a probe between each two of the span.

#ifndef RAFUZZ_HARNESS_PIPELINE_PIPELINE_H
#define RAFUZZ_HARNESS_PIPELINE_PIPELINE_H

#include "harness/pipeline/LlcFlags.h"
#include "harness/pipeline/Span.h"
#include "oracles/passes/Listing.h"
#include "support/LLVMVersion.h"

#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/LegacyPassManager.h"

namespace rafuzz {

class SpillTrap;

class PassObserver {
public:
  virtual ~PassObserver() = default;

  /// Asked before instruction selection. False leaves \p F out.
  virtual bool wants(const llvm::Function &) { return true; }
  /// Called on each side of a described pass on IR. False spares the function
  /// the machine passes.
  virtual bool observeIR(Position, const llvm::Function &,
                         const llvm::Triple &) {
    return true;
  }
  /// Called after a described pass that shows in the assembly, just before
  /// observe(). The listing lives until that returns.
  virtual void onListing(const Listing &) {}
  /// Called at every position from the first boundary in machine code to the
  /// last, or once if the span has none at all. \p Assignment is set just
  /// before the rewriter. False spares \p MF the remaining passes.
  virtual bool observe(Position At, const llvm::MachineFunction &MF,
                       const llvm::VirtRegMap *Assignment) = 0;
  /// LLVM reported an error, and will carry on.
  virtual void onError(llvm::StringRef Message) = 0;
};

class Pipeline {
public:
  enum class Use {
    WholeModule, ///< run(Observer), once.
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

  const Span &span() const { return Plan; }
  llvm::MachineModuleInfo &machineInfo() const { return Info; }

  /// Each machine function is freed after its last pass.
  void run(PassObserver &Observer);
  void run(llvm::Function &F, PassObserver &Observer);

private:
  Pipeline(compat::CodeGenTargetMachine &Machine, llvm::Module &M,
           llvm::MachineModuleInfo &Info, Span Plan);

  void schedule(llvm::legacy::PassManagerBase &Manager,
                llvm::MutableArrayRef<std::unique_ptr<llvm::Pass>> Passes,
                Use How);
  void watch(PassObserver &Observer);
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
  PassObserver *Watcher = nullptr;
  std::unique_ptr<SpillTrap> Trap;
  llvm::DenseMap<llvm::Function *, llvm::GlobalValue::LinkageTypes> Spared;
};

} // namespace rafuzz

#endif
