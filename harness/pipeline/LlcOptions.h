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

  /// Gives the options in effect to the passes that will run in \p Context.
  static void showTo(llvm::LLVMContext &Context);

private:
  ScopedOptions() = default;
  llvm::SmallVector<llvm::cl::Option *> Changed;
  /// Not empty if some option could be set only through LLVM's parser.
  std::vector<std::string> Parsed;
};

/// Whether our LLVM has the flag \p Name.
bool hasOwnOption(llvm::StringRef Name);
/// Those of \p Flags that our LLVM takes. Another llc may know more.
LlcFlags knownFlags(const LlcFlags &Flags);
/// \p Flags as an llc made of our LLVM takes them.
LlcFlags inOwnSpelling(LlcFlags Flags);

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
