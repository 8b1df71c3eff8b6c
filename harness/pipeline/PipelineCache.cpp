#include "harness/pipeline/PipelineCache.h"

#include "harness/pipeline/LlcOptions.h"

#include "llvm/Support/BuryPointer.h"

using namespace llvm;

namespace rafuzz {

/// A campaign draws new options all the time.
static constexpr unsigned MaxPipelines = 48;

Error PipelineCache::use(const LlcFlags &Flags,
                         function_ref<void(Pipeline &)> Use) {
  if (Entries.size() > MaxPipelines)
    Entries.clear();
  Entry &Found = Entries[Flags.command()];
  if (!Found.Passes)
    if (Error E = Pipeline::fit(Machine, Flags).moveInto(Found.Fitted))
      return E;
  Expected<ScopedOptions> Scope = ScopedOptions::apply(Found.Fitted);
  if (!Scope)
    return Scope.takeError();
  if (!Found.Passes)
    if (Error E = Pipeline::create(
                      Machine, M,
                      std::make_unique<MachineModuleInfoWrapperPass>(&Machine),
                      Found.Fitted, How)
                      .moveInto(Found.Passes))
      return E;
  InUse = &Found;
  Use(*Found.Passes);
  InUse = nullptr;
  return Error::success();
}

void PipelineCache::abandon() {
  if (InUse)
    BuryPointer(std::move(std::exchange(InUse, nullptr)->Passes));
}

} // namespace rafuzz
