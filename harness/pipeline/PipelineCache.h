// Building a pipeline takes as long as running a small function through it, so
// those of one module are kept, by their flags.

#ifndef RAFUZZ_HARNESS_PIPELINE_PIPELINECACHE_H
#define RAFUZZ_HARNESS_PIPELINE_PIPELINECACHE_H

#include "harness/pipeline/Pipeline.h"

#include "llvm/ADT/StringMap.h"

namespace rafuzz {

class PipelineCache {
public:
  /// Both must outlive it.
  PipelineCache(compat::CodeGenTargetMachine &Machine, llvm::Module &M,
                Pipeline::Use How = Pipeline::Use::ByFunction)
      : Machine(Machine), M(M), How(How) {}

  const llvm::Triple &triple() const { return Machine.getTargetTriple(); }

  /// Calls \p Use with the pipeline for \p Flags, while those are in effect.
  llvm::Error use(const LlcFlags &Flags,
                  llvm::function_ref<void(Pipeline &)> Use);
  /// After a jump out of a crash. The pipeline that ran is never touched again.
  void abandon();

  /// A campaign draws new options all the time. Each pipeline holds up to a few
  /// megabytes, and every subtarget has a cache of its own.
  static constexpr size_t MostPipelines = 128;
  static size_t sizeOf(llvm::ArrayRef<PipelineCache *> Caches);
  /// Keeps \p Caches together within that bound. Not during use().
  static void makeRoom(llvm::ArrayRef<PipelineCache *> Caches);

private:
  struct Entry {
    LlcFlags Fitted;
    std::unique_ptr<Pipeline> Passes;
  };

  compat::CodeGenTargetMachine &Machine;
  llvm::Module &M;
  Pipeline::Use How;
  llvm::StringMap<Entry> Entries;
  Entry *InUse = nullptr;
};

} // namespace rafuzz

#endif
