// llc's flags, put into effect in this process.

#ifndef RAFUZZ_HARNESS_PIPELINE_LLCOPTIONS_H
#define RAFUZZ_HARNESS_PIPELINE_LLCOPTIONS_H

#include "harness/pipeline/LlcFlags.h"
#include "support/LLVMVersion.h"

#include "llvm/Support/CommandLine.h"

namespace rafuzz {

/// LLVM keeps its options in globals. This sets them while it lives, and
/// restores their defaults afterwards. Two must not live at once.
class ScopedOptions {
public:
  static llvm::Expected<ScopedOptions> apply(const LlcFlags &Flags);
  ScopedOptions(ScopedOptions &&) noexcept = default;
  ~ScopedOptions();

private:
  ScopedOptions() = default;
  llvm::SmallVector<llvm::cl::Option *> Changed;
};

/// Those of \p Flags that describe the target. They are all that is needed to
/// read what another llc wrote, whose other flags this LLVM may not know.
LlcFlags targetFlags(const LlcFlags &Flags);

/// The target machine that llc would make for a module with \p ModuleTriple.
/// \p Flags must be in effect.
llvm::Expected<std::unique_ptr<compat::CodeGenTargetMachine>>
createMachineAsLlc(const LlcFlags &Flags, llvm::StringRef ModuleTriple = "");

/// "x86", "aarch64", "r600", "riscv".
std::string targetFamily(const llvm::Triple &TheTriple);

} // namespace rafuzz

#endif
