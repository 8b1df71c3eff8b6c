// Compiles copies of a function as it stands in memory, with our own LLVM.

#ifndef RAFUZZ_HARNESS_REDUCE_TRIAL_H
#define RAFUZZ_HARNESS_REDUCE_TRIAL_H

#include "harness/pipeline/Pipeline.h"
#include "harness/pipeline/Program.h"
#include "harness/reduce/Goal.h"

namespace rafuzz {

class Trial {
public:
  /// The functions to try belong to \p Loaded, whose machine info is \p Info.
  Trial(Program &Loaded, llvm::MachineModuleInfo &Info, const Goal &Aim)
      : Loaded(Loaded), Info(Info), Aim(Aim) {}

  /// \p Flags must all be known to our LLVM.
  Outcome run(llvm::MachineFunction &MF, const LlcFlags &Flags,
              Containment How);

private:
  Outcome compile(llvm::MachineFunction &MF, const LlcFlags &Flags);
  Outcome compileInChild(llvm::MachineFunction &MF, const LlcFlags &Flags);

  Program &Loaded;
  llvm::MachineModuleInfo &Info;
  const Goal &Aim;
  /// By flags, since passes remember what they have read of them.
  llvm::StringMap<std::unique_ptr<Pipeline>> Pipelines;
};

} // namespace rafuzz

#endif
