#include "oracles/rules/Registry.h"

#include "oracles/rules/generic/GenericRules.h"

using namespace llvm;

namespace rafuzz {

unsigned TargetRules::variantOf(const MachineFunction &MF) {
  return MF.getTarget().getTargetTriple().isAMDGCN() ? variantOfAMDGCN(MF) : 0;
}

std::unique_ptr<TargetRules> TargetRules::create(const MachineFunction &MF) {
  const Triple &Target = MF.getTarget().getTargetTriple();
  if (Target.isX86())
    return createX86Rules(MF);
  if (Target.isAArch64())
    return createAArch64Rules(MF);
  if (Target.isRISCV() && Target.isLittleEndian())
    return createRISCVRules(MF);
  if (Target.isAMDGCN())
    return createAMDGCNRules(MF);
  if (Target.getArch() == Triple::r600)
    return createR600Rules(MF);
  if (Target.isARM() || Target.isThumb())
    return createARMRules(MF);
  if (Target.isLoongArch())
    return createLoongArchRules(MF);
  if (Target.isPPC())
    return createPowerPCRules(MF);
  if (Target.isSystemZ())
    return createSystemZRules(MF);
  return std::make_unique<GenericRules>(MF);
}

} // namespace rafuzz
