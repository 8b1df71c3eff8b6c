// Gives each register and spill slot of one function its locations.

#ifndef RAFUZZ_ORACLES_LIFT_PLACES_H
#define RAFUZZ_ORACLES_LIFT_PLACES_H

#include "oracles/Oracles.h"
#include "oracles/lift/Place.h"
#include "oracles/lift/TargetRules.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

namespace rafuzz {

class FrameModel;

class Places {
public:
  Places(const llvm::MachineFunction &MF, const TargetRules &Rules,
         flat::Side Which, LivenessFlags Liveness, flat::Function &Out);

  /// Temporaries from the first of these hold addresses. The next is for a
  /// result that nothing reads, and the rest for whatever a target needs.
  static constexpr unsigned FirstAddress = 3, Discarded = 6, FirstFree = 7;
  /// From now on, \p Model has a say in what an operand is.
  void consult(FrameModel &Model) { Frame = &Model; }

  /// With \p Class, only the bytes that an operand of that class has.
  Place of(const llvm::MachineOperand &MO,
           const llvm::TargetRegisterClass *Class = nullptr);
  Place of(llvm::Register Reg, unsigned SubReg = 0) {
    return locate(Reg, SubReg, {});
  }
  /// A place that is no register, of one or more \p Members.
  Place gather(llvm::ArrayRef<Place::Member> Members);
  Place slot(int FrameIndex, int64_t Offset, unsigned Size);
  /// A spilled scalar lies among the bytes of some threads, and the view of one
  /// thread cannot relate the two. So a slot must hold one kind.
  void noteSlotContents(int FrameIndex, bool IsScalar);
  /// The scalar that is kept in one lane of the vector register \p Whole.
  Place lane(const Place &Whole, unsigned Index);
  /// Where the result of a PHI waits between a predecessor and its own block.
  Place incoming(llvm::Register Reg);
  bool isPerThread(const Place &Where) const {
    return Out.Locations[Where.Members.front().Bytes.Location].IsPerThread;
  }
  /// \p Index tells apart the temporaries of one instruction.
  Place scratch(unsigned Index, unsigned Size);

  unsigned slotSize(int FrameIndex) const;
  /// The ranges that a call with \p Mask destroys. Valid once all instructions
  /// are lifted, since it lists only the registers that they name.
  flat::PoolRange clobbersOf(const uint32_t *Mask,
                             llvm::ArrayRef<llvm::MCRegister> CalleeSaved);
  /// Likewise, the allocatable registers that are not live into \p MBB or \p
  /// Kept.
  flat::PoolRange deadOnEntering(const llvm::MachineBasicBlock &MBB,
                                 llvm::ArrayRef<llvm::MCRegister> Kept);
  void markDefinedAtEntry(llvm::MCRegister Reg);
  void nameLocations();

  /// Set when an operand cannot be laid out, or reaches outside its slot.
  std::string Unsupported;
  std::string SlotFault;

private:
  flat::LocationId add(flat::Location::KindType Kind, uint32_t Number,
                       unsigned Size);
  flat::LocationId container(const RegisterMember &Member) {
    flat::LocationId Id = Containers[Member.Index];
    return Id == flat::None ? addContainer(Member) : Id;
  }
  flat::LocationId addContainer(const RegisterMember &Member);
  llvm::ArrayRef<RegisterMember> layOutVirtual(llvm::Register Reg,
                                               unsigned SubReg);
  Place locate(llvm::Register Reg, unsigned SubReg,
               llvm::ArrayRef<RegisterMember> Limit);
  std::vector<flat::PartName> namesOf(flat::LocationId Id) const;

  const llvm::MachineFunction &MF;
  const llvm::MachineRegisterInfo &MRI;
  const llvm::TargetRegisterInfo &TRI;
  const TargetRules &Rules;
  flat::Side Which;
  LivenessFlags Liveness;
  FrameModel *Frame = nullptr;
  flat::Function &Out;

  std::vector<flat::LocationId> Containers;
  /// The location of each virtual register's first member. The others follow.
  std::vector<flat::LocationId> Virtuals;
  /// By frame index.
  std::vector<flat::LocationId> Slots;
  llvm::SmallDenseMap<int, bool> HoldsScalar;
  llvm::SmallVector<flat::LocationId> Scratches;
  /// By the location of the register, or of its first member.
  llvm::SmallDenseMap<flat::LocationId, flat::LocationId> Lanes, Incoming;
  llvm::SmallDenseMap<const uint32_t *, flat::PoolRange> Masks;
  llvm::BumpPtrAllocator Tuples;
};

} // namespace rafuzz

#endif
