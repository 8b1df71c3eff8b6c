#include "oracles/lift/OpcodeCache.h"

#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace rafuzz {

std::unique_ptr<OpcodeCache::Entry> OpcodeCache::read(const MachineFunction &MF,
                                                      const MCInstrDesc &Desc) {
  auto New = std::make_unique<Entry>();
  New->Name = MF.getSubtarget().getInstrInfo()->getName(Desc.getOpcode());
  for (unsigned Index : seq(Desc.getNumOperands()))
    New->Classes.push_back(compat::operandClass(MF, Desc, Index));
  return New;
}

} // namespace rafuzz
