// The targets that have a rules folder.

#ifndef RAFUZZ_ORACLES_RULES_REGISTRY_H
#define RAFUZZ_ORACLES_RULES_REGISTRY_H

#include "oracles/lift/TargetRules.h"

namespace rafuzz {

std::unique_ptr<TargetRules> createX86Rules(const llvm::MachineFunction &MF);
std::unique_ptr<TargetRules>
createAArch64Rules(const llvm::MachineFunction &MF);
std::unique_ptr<TargetRules> createR600Rules(const llvm::MachineFunction &MF);

} // namespace rafuzz

#endif
