#include "oracles/rules/Registry.h"

using namespace llvm;

namespace rafuzz {

std::unique_ptr<TargetRules> TargetRules::create(const MachineFunction &MF) {
  const Triple &Target = MF.getTarget().getTargetTriple();
  if (Target.isX86())
    return createX86Rules(MF);
  if (Target.isAArch64())
    return createAArch64Rules(MF);
  if (Target.getArch() == Triple::r600)
    return createR600Rules(MF);
  return std::make_unique<TargetRules>();
}

} // namespace rafuzz
