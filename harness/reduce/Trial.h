// Compiles copies of a function as it stands in memory, with our own LLVM.

#ifndef RAFUZZ_HARNESS_REDUCE_TRIAL_H
#define RAFUZZ_HARNESS_REDUCE_TRIAL_H

#include "harness/pipeline/Program.h"
#include "harness/reduce/Goal.h"

namespace rafuzz {

class Trial : LiveFunctions {
public:
  /// The functions to try belong to \p Loaded, whose machine info is \p Info.
  Trial(Program &Loaded, llvm::MachineModuleInfo &Info, const Goal &Aim)
      : Info(Info), Aim(Aim), Pipelines(*Loaded.Machine, *Loaded.Module) {}

  /// \p Flags must all be known to our LLVM.
  Outcome run(llvm::MachineFunction &MF, const LlcFlags &Flags,
              Containment How);

private:
  unsigned size() const override { return 1; }
  std::string name(unsigned) const override { return Subject->getName().str(); }
  std::unique_ptr<llvm::MachineFunction> build(unsigned) override;
  PipelineCache &pipelines() override { return Pipelines; }
  std::string print(llvm::ArrayRef<unsigned>) override;

  Outcome compile(const LlcFlags &Flags);

  llvm::MachineModuleInfo &Info;
  const Goal &Aim;
  PipelineCache Pipelines;
  llvm::MachineFunction *Subject = nullptr;
};

} // namespace rafuzz

#endif
