// Greedy asks advisors which range to allocate next and what to evict. It must
// be right whatever they answer, so ours answer at random.

#ifndef RAFUZZ_HARNESS_PIPELINE_ADVISORS_H
#define RAFUZZ_HARNESS_PIPELINE_ADVISORS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/IR/LegacyPassManager.h"

namespace rafuzz {

/// Given like an llc flag, with a seed. No llc has it, and neither has a rafuzz
/// whose LLVM does not install the advisors' headers.
inline constexpr llvm::StringRef AdviceFlag = "rafuzz-advice";

/// Adds our advisors if that flag is in effect. Call before adding greedy.
void addAdvisors(llvm::legacy::PassManagerBase &Passes);

} // namespace rafuzz

#endif
