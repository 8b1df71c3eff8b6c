// Follows the stack pointer, and the addresses that are made from it, through a
// function. Before frame lowering that is only the room for a call's arguments.

#ifndef RAFUZZ_ORACLES_FRAME_STACKFLOW_H
#define RAFUZZ_ORACLES_FRAME_STACKFLOW_H

#include "oracles/frame/FrameRules.h"
#include "oracles/lift/InputFacts.h"

#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz {

/// Before frame lowering, a call's arguments are said to begin this far from
/// the stack pointer of the function's body, clear of all that the program
/// uses.
inline constexpr int64_t ArgumentArea = -(int64_t(1) << 40);

/// From here on, frame lowering may need a register for an offset.
inline constexpr int64_t FarOffset = 1 << 29;

class StackFlow {
public:
  StackFlow(const llvm::MachineFunction &MF, const FrameRules &Rules,
            const RegisterLayout &Layout, const InputFacts &Facts);

  const KnownValues &atStartOf(const llvm::MachineBasicBlock &MBB) const;
  /// False if \p MI moves the stack pointer in a way that has no rule.
  bool advance(const llvm::MachineInstr &MI, KnownValues &Now) const;

  /// Whether the program itself sets the stack pointer here, as for an alloca.
  bool setsStackPointer(const llvm::MachineInstr &MI,
                        const KnownValues &Before) const;
  /// The stack pointer once the prologue is over.
  flat::FramePoint body() const { return Body; }

private:
  bool keepsOffsets() const { return IsLowered && Rules.HasOffsetsInRegisters; }
  void extendBody(const llvm::MachineInstr &MI, flat::FramePoint Top);
  bool isKeptBesideMask(const llvm::MachineInstr &Call,
                        llvm::Register Reg) const;
  bool isBaseOfSlots(llvm::Register Holder, flat::FramePoint At,
                     const KnownValues &Now) const;
  void followCall(const llvm::MachineInstr &MI, KnownValues &Now) const;
  void leaveBlock(const llvm::MachineBasicBlock &MBB, KnownValues &Now) const;

  const llvm::MachineFunction &MF;
  const llvm::TargetRegisterInfo &TRI;
  const llvm::TargetInstrInfo &TII;
  const FrameRules &Rules;
  const RegisterLayout &Layout;
  const InputFacts &Facts;
  bool IsLowered;
  KnownValues AtEntry;
  std::vector<std::optional<KnownValues>> AtStart;
  flat::FramePoint Body;
};

/// Tells apart the callees of a function, except those called indirectly.
uint64_t calleeOf(const llvm::MachineInstr &Call);

} // namespace rafuzz

#endif
