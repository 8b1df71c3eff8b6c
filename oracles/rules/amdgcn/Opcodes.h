// What an opcode of AMDGCN is, from its name and its descriptor.

#ifndef RAFUZZ_ORACLES_RULES_AMDGCN_OPCODES_H
#define RAFUZZ_ORACLES_RULES_AMDGCN_OPCODES_H

#include "support/Targets.h"

#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz::amdgcn {

enum class Kind : uint8_t {
  Other,
  /// Waits, or hints at the schedule or the caches.
  Idle,
  /// Of the scalar or the vector unit, with no memory.
  Arithmetic,
  /// Two of the vector unit's at once.
  Dual,
  Memory,
  Spill,
  ReadLane,
  WriteLane,
  /// Picks a member of a tuple by `m0`.
  Indexed,
  /// A pseudo of divergent control flow, or a branch.
  Flow,
};

struct Opcode {
  llvm::StringRef Name;
  const llvm::MCInstrDesc *Desc = nullptr;
  /// The same for all encodings and forms of one operation.
  std::string Stem;
  uint64_t Family = 0;
  Kind Is = Kind::Other;
  /// Each enabled thread runs it.
  bool IsVector = false;
  /// It also does something once for the wave, even with no thread enabled.
  bool IgnoresEmptyMask = false;
  /// Its first two sources are the other way round in the stem.
  bool IsReversed = false;
  /// They may change places.
  bool IsSymmetric = false;
  /// For a bitwise operation of the scalar unit.
  uint8_t Table = 0;
};

class OpcodeTable {
public:
  explicit OpcodeTable(const llvm::MachineFunction &MF);

  const Opcode &get(const llvm::MachineInstr &MI) {
    return get(MI, MI.getOpcode());
  }
  /// Any opcode of the subtarget of \p Beside.
  const Opcode &get(const llvm::MachineInstr &Beside, unsigned Number);

  const TargetNames &Names;
  const unsigned WaveSize;
  /// The first two are as wide as the wave.
  const llvm::MCRegister Exec, VCC, SCC, M0;

private:
  std::vector<std::unique_ptr<Opcode>> Known;
};

bool readsOtherThreads(llvm::StringRef Stem);

} // namespace rafuzz::amdgcn

#endif
