// The targets that have a rules folder.

#ifndef RAFUZZ_ORACLES_RULES_REGISTRY_H
#define RAFUZZ_ORACLES_RULES_REGISTRY_H

#include "oracles/lift/TargetRules.h"

namespace rafuzz {

std::unique_ptr<TargetRules> createX86Rules(const llvm::MachineFunction &MF);
std::unique_ptr<TargetRules>
createAArch64Rules(const llvm::MachineFunction &MF);
std::unique_ptr<TargetRules> createRISCVRules(const llvm::MachineFunction &MF);
std::unique_ptr<TargetRules> createAMDGCNRules(const llvm::MachineFunction &MF);
unsigned variantOfAMDGCN(const llvm::MachineFunction &MF);
std::unique_ptr<TargetRules> createR600Rules(const llvm::MachineFunction &MF);

// These mostly have the generic rules.
std::unique_ptr<TargetRules> createARMRules(const llvm::MachineFunction &MF);
std::unique_ptr<TargetRules>
createLoongArchRules(const llvm::MachineFunction &MF);
std::unique_ptr<TargetRules>
createPowerPCRules(const llvm::MachineFunction &MF);
std::unique_ptr<TargetRules>
createSystemZRules(const llvm::MachineFunction &MF);

} // namespace rafuzz

#endif
