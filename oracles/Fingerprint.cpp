#include "oracles/Oracles.h"

#include "oracles/FlatFunction.h"
#include "oracles/lift/OperandHasher.h"
#include "oracles/lift/Operands.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/MC/MCSymbol.h"

using namespace llvm;
using rafuzz::flat::mix;

namespace rafuzz {

uint64_t fingerprint(const MachineFunction &MF) {
  OperandHasher Hasher(MF, BitVector(MF.getFrameInfo().getObjectIndexEnd()));
  // Blocks are renumbered when they are printed.
  std::vector<unsigned> Ordinals(MF.getNumBlockIDs());
  for (auto [Ordinal, MBB] : enumerate(MF))
    Ordinals[MBB.getNumber()] = Ordinal;
  // The number in a label's name depends on the functions compiled before.
  DenseMap<const MCSymbol *, unsigned> Labels;
  auto HashOf = [&](const MachineOperand &MO) -> uint64_t {
    if (MO.isReg())
      return mix(MO.getReg().id(), MO.isUndef() + 2 * MO.isDead());
    if (MO.isMBB())
      return Ordinals[MO.getMBB()->getNumber()];
    if (MO.isMCSymbol() && MO.getMCSymbol()->isTemporary())
      return Labels.try_emplace(MO.getMCSymbol(), Labels.size()).first->second;
    return Hasher.hash(MO);
  };
  uint64_t Hash = isFrameLowered(MF);
  for (const MachineBasicBlock &MBB : MF) {
    uint64_t Unordered = 0;
    for (const auto &LiveIn : MBB.liveins_dbg())
      Unordered += mix(0, MCRegister(LiveIn.PhysReg).id());
    for (const MachineBasicBlock *Successor : MBB.successors())
      Unordered += mix(1, Ordinals[Successor->getNumber()]);
    Hash = mix(Hash, Unordered);
    for (const MachineInstr &MI : MBB.instrs()) {
      if (isMarker(MI))
        continue;
      Hash = mix(Hash, MI.getOpcode());
      for (const MachineOperand &MO : MI.operands())
        Hash = mix(Hash, HashOf(MO));
    }
  }
  if (const MachineJumpTableInfo *Tables = MF.getJumpTableInfo())
    for (const MachineJumpTableEntry &Table : Tables->getJumpTables())
      for (const MachineBasicBlock *Entry : Table.MBBs)
        Hash = mix(Hash, Ordinals[Entry->getNumber()]);
  return Hash;
}

} // namespace rafuzz
