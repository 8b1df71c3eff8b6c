// Appends the steps of one machine instruction at a time to a flat function.

#ifndef RAFUZZ_ORACLES_LIFT_STEPBUILDER_H
#define RAFUZZ_ORACLES_LIFT_STEPBUILDER_H

#include "oracles/frame/FrameModel.h"
#include "oracles/lift/Aliasing.h"
#include "oracles/lift/InputFacts.h"
#include "oracles/lift/OperandHasher.h"
#include "oracles/lift/Operation.h"

#include "llvm/CodeGen/TargetInstrInfo.h"

namespace rafuzz {

class StepBuilder {
public:
  StepBuilder(const llvm::MachineFunction &MF, const TargetRules &Rules,
              flat::Side Which, LivenessFlags Liveness, flat::Function &Out,
              std::vector<MemoryAccess> &Accesses, InputFacts &Facts);

  /// Later steps belong to \p MI, which is instruction \p Index.
  void setInstruction(const llvm::MachineInstr *MI, uint32_t Index);
  /// For the instruction's later steps.
  void runBy(flat::Threads Those) { RunBy = Those; }
  /// Call for each pseudo of a kind whose expansions look alike, and for each
  /// such expansion, with \p Opcode 0. Gives the pseudo that the input has
  /// there.
  unsigned ambiguousPseudo(unsigned Opcode);
  /// Fills in the clobbers of calls, once every instruction is lifted.
  void finish();

  Places &places() { return Where; }
  InputFacts &facts() { return Facts; }
  /// Null if the target's frame is not followed.
  FrameModel *frame() { return Frame ? &*Frame : nullptr; }
  bool believesFlags() const { return Liveness == LivenessFlags::Believed; }
  const llvm::TargetInstrInfo &instrInfo() const { return TII; }
  const llvm::TargetRegisterInfo &registerInfo() const { return TRI; }
  bool isInput() const { return Which == flat::Side::Input; }
  uint64_t hash(const llvm::MachineOperand &MO) { return Hasher.hash(MO); }
  bool isSpillSlot(const llvm::MachineOperand &MO) const;
  const llvm::MachineOperand *spillSlotOperand() const;
  /// Operand \p Index of the instruction, as wide as its class says.
  Place operand(unsigned Index);
  const llvm::TargetRegisterClass *operandClass(const llvm::MCInstrDesc &Desc,
                                                unsigned Index) const {
    return Rules.opcodes().operandClass(MF, Desc, Index);
  }

  /// The instruction as an opaque computation of its operands.
  Operation describe();
  /// Adds operand \p Index of the instruction to \p Op.
  void addOperand(Operation &Op, unsigned Index);
  /// From now on, the instruction's operand \p Base stands for \p Address,
  /// which includes the operand \p Offset.
  void replaceAddress(unsigned Base, unsigned Offset, const Place &Address) {
    Replaced.insert(Replaced.begin(), {Base, Offset, Address});
  }
  void emit(const Operation &Op);
  /// The step of the instruction that is a guard, if it has one.
  std::optional<flat::StepId> guard() const { return Guard; }

  /// A step that only moves bytes is made of these, and ends with commit().
  /// overwrite() comes first, for what a write does to the bytes around it.
  void overwrite(const Place &To);
  void transfer(flat::Range To, const flat::ByteSource &From);
  /// As many bytes as both have. The rest of \p To becomes undefined.
  void copy(const Place &To, const Place &From);
  void undefine(const Place &To);
  void clobber(const uint32_t *Mask);
  void commit();

  /// Whole steps.
  void keepOnlyLiveIns(const llvm::MachineBasicBlock &MBB);
  void move(const Place &To, const Place &From);
  /// \p From, and zeros above it.
  void extend(const Place &To, const flat::ByteSource &From);
  /// The temporary \p Index, once it holds \p From.
  Place temporary(unsigned Index, const flat::ByteSource &From);
  void setConstant(const Place &To, uint64_t Pattern);
  /// The instruction is left out, but destroys the registers that it writes.
  void destroyResults();
  void stateEquality(const TargetRules::Equality &Shown);
  void noteStackPointer();

private:
  Place input(unsigned Index);
  void overwriteMember(const Place &To, const Place::Member &Member);
  bool zeroedRestIsKept(const Place &To) const;
  void read(const Place &From, uint8_t Ordinal = 0);
  void define(const Place &To, uint32_t Role);
  void defineImplicit(llvm::Register Reg);
  void addDeclaredImplicits(const Operation &Op);
  void addExtraImplicits(const llvm::MCInstrDesc &Desc);
  bool isStackPointer(llvm::Register Reg) const {
    return Frame && Frame->isStackPointer(Reg);
  }
  void passArguments();
  void keepCalleeSaved();
  std::optional<flat::ByteSource> knownResultOf(const Operation &Op);
  bool isBarrier(const Operation &Op) const;
  void classify(const Operation &Op);
  void findBase(const Operation &Op, MemoryAccess &Access);

  const llvm::MachineFunction &MF;
  const llvm::TargetInstrInfo &TII;
  const llvm::TargetRegisterInfo &TRI;
  const TargetRules &Rules;
  flat::Side Which;
  LivenessFlags Liveness;
  flat::Function &Out;
  std::vector<MemoryAccess> &Accesses;
  Places Where;
  llvm::BitVector SpillSlots;
  OperandHasher Hasher;
  InputFacts &Facts;
  std::optional<FrameModel> Frame;
  size_t PseudosSeen = 0;
  std::vector<std::pair<flat::StepId, const uint32_t *>> PendingClobbers;
  std::vector<std::pair<flat::StepId, const llvm::MachineBasicBlock *>>
      PendingEntries;

  const llvm::MachineInstr *MI = nullptr;
  uint32_t Instruction = flat::None;
  struct Replacement {
    unsigned Base, Offset;
    Place Address;
  };
  llvm::SmallVector<Replacement, 1> Replaced;
  std::optional<flat::StepId> Guard;
  flat::Threads RunBy = flat::Threads::Wave;
  /// The step being built. Its spans begin where the pools ended.
  flat::Step Next;
};

} // namespace rafuzz

#endif
