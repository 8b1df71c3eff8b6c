// Jumps, returns, pushes and pops, each in the one form that its pseudos and
// their expansions share.

#ifndef RAFUZZ_ORACLES_RULES_X86_TRANSFERS_H
#define RAFUZZ_ORACLES_RULES_X86_TRANSFERS_H

#include "oracles/lift/StepBuilder.h"
#include "oracles/rules/x86/Opcodes.h"

namespace rafuzz::x86 {

/// False if \p MI is none of these.
bool liftTransfer(const llvm::MachineInstr &MI, const Opcode &Described,
                  OpcodeTable &Table, StepBuilder &Builder);

} // namespace rafuzz::x86

#endif
