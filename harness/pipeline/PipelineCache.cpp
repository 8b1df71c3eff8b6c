#include "harness/pipeline/PipelineCache.h"

#include "harness/pipeline/LlcOptions.h"

#include "llvm/Support/BuryPointer.h"

using namespace llvm;

namespace rafuzz {

size_t PipelineCache::sizeOf(ArrayRef<PipelineCache *> Caches) {
  size_t Sum = 0;
  for (const PipelineCache *Each : Caches)
    Sum += Each->Entries.size();
  return Sum;
}

void PipelineCache::makeRoom(ArrayRef<PipelineCache *> Caches) {
  if (sizeOf(Caches) < MostPipelines)
    return;
  // The largest has the most that were made for options now past.
  (*max_element(Caches, [](const PipelineCache *A, const PipelineCache *B) {
    return A->Entries.size() < B->Entries.size();
  }))->Entries.clear();
}

Error PipelineCache::use(const LlcFlags &Flags,
                         function_ref<void(Pipeline &)> Use) {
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
