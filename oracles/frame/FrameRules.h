// What must be known of a target to follow its frame.

#ifndef RAFUZZ_ORACLES_FRAME_FRAMERULES_H
#define RAFUZZ_ORACLES_FRAME_FRAMERULES_H

#include "oracles/frame/KnownValues.h"

namespace rafuzz {

/// Whether \p MI says that it accesses a spill slot. A value that is stored
/// anywhere else may be changed behind our back.
bool isSpill(const llvm::MachineInstr &MI);

/// How the first operand of a comparison may stand to the second.
enum Relation : uint8_t {
  WhenLess = 1,
  WhenEqual = 2,
  WhenGreater = 4,
  AnyRelation = 7
};

class FrameRules {
public:
  virtual ~FrameRules() = default;

  /// Sets in \p After what \p MI makes known. Its results are already forgotten
  /// there. False if it moves the stack pointer in a way that has no rule.
  virtual bool follow(const llvm::MachineInstr &MI, const KnownValues &Before,
                      KnownValues &After) const = 0;

  /// The bytes below the stack pointer that signals leave alone.
  virtual unsigned redZone(const llvm::MachineFunction &MF) const = 0;

  /// Whether \p MI faults on an access through a misaligned stack pointer.
  virtual bool needsAlignedStack(const llvm::MachineInstr &MI) const = 0;
  /// Whether \p MI sets the flags as its two registers, whole, stand to each
  /// other.
  virtual bool comparesAddresses(const llvm::MachineInstr &MI) const = 0;
  /// The relations of two addresses on which \p Branch is taken. None if it
  /// tests something else.
  virtual unsigned takenOn(const llvm::MachineInstr &Branch) const = 0;

  /// For an interrupt's handler: what the processor has pushed since it aligned
  /// the stack, if it does align it.
  virtual std::optional<unsigned>
  interruptFrameBytes(const llvm::MachineFunction & /*MF*/) const {
    return std::nullopt;
  }

  /// How far below its value at entry the stack pointer must be at \p Return.
  virtual int64_t
  stackBytesAtReturn(const llvm::MachineInstr & /*Return*/) const {
    return 0;
  }

  llvm::MCRegister StackPointer;
  /// Moves with it, and holds nothing of the program's.
  llvm::MCRegister ShadowStackPointer;
  /// Where a call leaves its return address: in a register, or on the stack.
  llvm::MCRegister LinkRegister;
  unsigned ReturnAddressBytes = 0;
};

} // namespace rafuzz

#endif
