// Lifts LLVM's target-independent instructions, and hands the rest to the
// target's rules.

#ifndef RAFUZZ_ORACLES_LIFT_INSTRUCTIONS_H
#define RAFUZZ_ORACLES_LIFT_INSTRUCTIONS_H

#include "oracles/lift/StepBuilder.h"

namespace rafuzz {

void liftInstruction(const llvm::MachineInstr &MI, const TargetRules &Rules,
                     StepBuilder &Builder);

/// One step that assigns the PHIs of \p To, in parallel, on the edge from
/// \p From.
void liftPHIs(const llvm::MachineBasicBlock &From,
              const llvm::MachineBasicBlock &To, StepBuilder &Builder);

/// A thread may be disabled in one predecessor of a block, while its wave gets
/// there through another. So it sets aside its own inputs of the PHIs before
/// the terminators of \p From, and takes them once it is enabled in \p To.
void liftThreadsLeaving(const llvm::MachineBasicBlock &From,
                        StepBuilder &Builder);
void liftThreadsArriving(const llvm::MachineBasicBlock &To,
                         StepBuilder &Builder);

/// What the unwinder does to the registers on its way into \p Pad.
void liftLanding(const llvm::MachineBasicBlock &Pad, StepBuilder &Builder);

} // namespace rafuzz

#endif
