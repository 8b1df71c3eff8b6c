// Compiles a finding's reproducer again, to show the code around its fault.

#ifndef RAFUZZ_HARNESS_EXHIBIT_EXHIBITOR_H
#define RAFUZZ_HARNESS_EXHIBIT_EXHIBITOR_H

#include "harness/judge/Checker.h"
#include "reports/FindingStore.h"
#include "reports/render/Exhibit.h"

namespace rafuzz {

/// Works in a child, with the compiler of \p Check. \p Given are
/// as for FileFlags::read. A failure becomes the exhibit's obstacle.
Exhibit makeExhibit(const Finding &F, const CheckOptions &Check,
                    const LlcFlags &Given);

/// Its part for a neutral problem, to be done in a child.
llvm::Error exhibitProblem(const Source &Input, const Outcome &Fault,
                           const CheckOptions &Check, Exhibit &Shown);

/// Puts each remark on its line, in the output if that has it. The first is on
/// the line after so many \p Twins.
void markRemarks(Exhibit &Shown, llvm::ArrayRef<Remark> Remarks,
                 unsigned Twins = 0);

/// Why \p Tested cannot be the compiler that \p F came from, or nothing. The
/// path in a finding is not run: a file must not choose our programs.
std::string mismatchOf(const Finding &F, const Compiler &Tested);

} // namespace rafuzz

#endif
