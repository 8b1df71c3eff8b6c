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

  size_t size() const { return Entries.size(); }
  /// Not during use().
  void clear() { Entries.clear(); }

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
