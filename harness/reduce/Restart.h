// Gets from a whole module to one function, as MIR just before the guilty pass.

#ifndef RAFUZZ_HARNESS_REDUCE_RESTART_H
#define RAFUZZ_HARNESS_REDUCE_RESTART_H

#include "harness/reduce/Goal.h"

namespace rafuzz {

/// \p C with flags that name its triple and, for MIR, its start.
Candidate withExplicitFlags(Candidate C, const Goal &Aim);

/// \p C without the bodies of other functions, if it then still fails.
std::optional<Candidate> isolateFunction(const Candidate &C, const Goal &Aim);

/// The guilty function of \p C where \p Flag stops the compiler at \p Pass.
/// Its text is empty if it does not get there.
Source printAt(const Candidate &C, const Goal &Aim, llvm::StringRef Flag,
               llvm::StringRef Pass);

/// MIR that starts later than \p C and still fails: just before the guilty pass
/// if possible, and otherwise as close to it as the fault survives.
std::optional<Candidate> moveStart(const Candidate &C, const Goal &Aim);

/// \p C as MIR that still fails, if the fault survives that. It starts as early
/// as it can, since the passes hide the triggers of known bugs.
std::optional<Candidate> asMIR(const Candidate &C, const Goal &Aim);

/// \p C, which is MIR with one function, after \p Edit. Nothing if that returns
/// false.
std::optional<Candidate>
editFunction(const Candidate &C, const Goal &Aim,
             llvm::function_ref<bool(llvm::MachineFunction &)> Edit);

/// Whether the guilty pass runs before registers are assigned.
bool precedesAllocator(const Outcome &O);

/// \p C stopped right after the guilty pass, if it then still meets \p Aim.
std::optional<Candidate> moveStop(const Candidate &C, const Goal &Aim);

} // namespace rafuzz

#endif
