// What AMDGCN cannot encode or run, though LLVM's verifier lets it pass.

#ifndef RAFUZZ_ORACLES_RULES_AMDGCN_ENCODING_H
#define RAFUZZ_ORACLES_RULES_AMDGCN_ENCODING_H

#include "oracles/rules/amdgcn/Opcodes.h"

namespace rafuzz::amdgcn {

/// Empty if there is none. \p Descriptor is that of the stack, or no register.
llvm::StringRef obstacleTo(const llvm::MachineInstr &MI, OpcodeTable &Table,
                           llvm::MCRegister Descriptor, bool HasCaller);

} // namespace rafuzz::amdgcn

#endif
