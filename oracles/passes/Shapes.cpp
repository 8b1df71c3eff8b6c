#include "oracles/passes/Shapes.h"

#include "oracles/FlatFunction.h"

#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;

namespace rafuzz {

ShapeHasher::ShapeHasher(const MachineFunction &MF)
    : Operands(MF, BitVector(MF.getFrameInfo().getObjectIndexEnd())) {}

uint64_t ShapeHasher::hash(const MachineInstr &MI, unsigned SkipBegin,
                           unsigned SkipEnd) {
  uint64_t Hash = MI.getOpcode();
  for (auto [Index, MO] : enumerate(MI.operands())) {
    if (MO.isMBB() || (SkipBegin <= Index && Index < SkipEnd))
      continue;
    if (!MO.isReg())
      Hash = flat::mix(Hash, Operands.hash(MO));
    else
      Hash =
          flat::mix(Hash, (MO.getReg().isVirtual() ? 1 : MO.getReg() + 2) * 2 +
                              MO.isDef());
  }
  return Hash;
}

} // namespace rafuzz
