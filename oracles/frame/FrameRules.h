// What must be known of a target to follow its frame.

#ifndef RAFUZZ_ORACLES_FRAME_FRAMERULES_H
#define RAFUZZ_ORACLES_FRAME_FRAMERULES_H

#include "oracles/frame/KnownValues.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetFrameLowering.h"

namespace rafuzz {

/// Whether \p MI says that it accesses a spill slot. A value that is stored
/// anywhere else may be changed behind our back.
bool isSpill(const llvm::MachineInstr &MI);

inline bool isScalable(const llvm::MachineFrameInfo &Frame, int Index) {
  return Frame.getStackID(Index) != llvm::TargetStackID::Default &&
         Frame.getStackID(Index) != llvm::TargetStackID::SGPRSpill &&
         Frame.getStackID(Index) != llvm::TargetStackID::NoAlloc;
}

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

  /// Whether \p MI calls a routine that returns with a lower stack pointer.
  virtual bool callMakesAlloca(const llvm::MachineInstr & /*MI*/) const {
    return false;
  }

  /// The register in which \p Return itself puts the function's result, if any.
  virtual llvm::MCRegister
  resultMadeBy(const llvm::MachineInstr & /*Return*/) const {
    return {};
  }

  /// Whether \p MI faults on an access through a misaligned stack pointer.
  virtual bool needsAlignedStack(const llvm::MachineInstr &MI) const = 0;
  /// Whether \p MI sets the flags, or branches, as its two registers stand to
  /// each other, whole.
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

  /// What \p MF has that these rules do not follow, if anything.
  virtual llvm::StringRef
  unusualFeature(const llvm::MachineFunction & /*MF*/) const {
    return "";
  }

  /// How far below its value at entry the stack pointer must be at \p Return.
  virtual int64_t
  stackBytesAtReturn(const llvm::MachineInstr & /*Return*/) const {
    return 0;
  }

  /// How many times their least size scalable objects have in the model of a
  /// lowered frame.
  virtual unsigned vectorScale(const llvm::MachineFunction & /*MF*/) const {
    return ModelledVectorScale;
  }
  /// Where LLVM means an object to be, in a frame that has scalable ones.
  /// \p Body is the stack pointer once the prologue is over.
  virtual flat::FramePoint placeAmongScalable(const llvm::MachineFunction &MF,
                                              int Index,
                                              flat::FramePoint /*Body*/) const {
    return {flat::FrameBase::Entry, 0,
            MF.getFrameInfo().getObjectOffset(Index)};
  }

  llvm::MCRegister StackPointer;
  /// Moves with it, and holds nothing of the program's.
  llvm::MCRegister ShadowStackPointer;
  /// Where a call leaves its return address: in a register, or on the stack.
  llvm::MCRegister LinkRegister;
  unsigned ReturnAddressBytes = 0;
  /// With interprocedural allocation a callee keeps this as its convention
  /// does,
  /// though its mask leaves it out where it is the frame pointer.
  llvm::MCRegister KeptBesideMasks;
  /// A base pointer that a convention may pass an argument in. It is then set
  /// for one call.
  llvm::SmallVector<llvm::MCRegister, 3> LentToCalls;
  /// Frame lowering puts offsets in registers, and a late pass may then reuse
  /// one in another block.
  bool HasOffsetsInRegisters = false;
  /// A prologue's call saves registers, where on other targets it probes.
  bool SavesByCalls = false;
  /// Objects then lie above the stack pointer at entry, and no signal touches
  /// them. The arguments of calls are stores like any other.
  bool GrowsUp = false;
  /// The stack pointer counts the bytes of all threads, and an address those of
  /// one.
  bool ScalesStackPointer = false;
  /// The function has no caller, and its frame begins at address zero.
  bool IsAtBottom = false;
};

} // namespace rafuzz

#endif
