// Gives each register and spill slot of one function its locations.

#ifndef RAFUZZ_ORACLES_LIFT_PLACES_H
#define RAFUZZ_ORACLES_LIFT_PLACES_H

#include "oracles/FlatFunction.h"
#include "oracles/rules/TargetRules.h"

#include "llvm/ADT/DenseMap.h"

namespace rafuzz {

/// Where an operand lives: one byte range for each member of a tuple.
struct Place {
  struct Member {
    flat::Range Bytes;
    RegisterMember Layout;
  };
  llvm::SmallVector<Member, 2> Members;
  /// Null for memory.
  llvm::Register Reg;
  bool IsZero = false;
  /// On a use, any value will do. On a partial definition, the other lanes die.
  bool IsUndef = false;
  bool IsSubRegister = false;
  bool IsNarrowed = false;

  unsigned size() const;
  flat::Source source(unsigned Index) const;
  /// The first \p Size bytes of a place with one member.
  Place truncated(unsigned Size) const;
  bool sameBytes(const Place &Other) const;
};

class Places {
public:
  Places(const llvm::MachineFunction &MF, const TargetRules &Rules,
         flat::Side Which, flat::Function &Out);

  /// With \p Class, only the bytes that an operand of that class has.
  Place of(const llvm::MachineOperand &MO,
           const llvm::TargetRegisterClass *Class = nullptr);
  Place of(llvm::Register Reg, unsigned SubReg = 0);
  Place slot(int FrameIndex, int64_t Offset, unsigned Size);
  /// \p Index tells apart the temporaries of one instruction.
  Place scratch(unsigned Index, unsigned Size);

  unsigned slotSize(int FrameIndex) const;
  /// The ranges that a call with \p Mask destroys. Valid once all instructions
  /// are lifted, since it lists only the registers that they name.
  flat::Span clobbersOf(const uint32_t *Mask);
  /// Likewise, the allocatable registers that are not live into \p MBB or \p
  /// Kept.
  flat::Span deadOnEntering(const llvm::MachineBasicBlock &MBB,
                            llvm::ArrayRef<llvm::MCRegister> Kept);
  void markDefinedAtEntry(llvm::MCRegister Reg);
  void nameLocations();

  /// Set when an operand cannot be laid out, or reaches outside its slot.
  std::string Unsupported;
  std::string SlotFault;

private:
  flat::LocationId add(flat::Location::KindType Kind, uint32_t Number,
                       unsigned Size);
  flat::LocationId container(const RegisterMember &Member);
  Place ofVirtual(llvm::Register Reg, unsigned SubReg);
  std::vector<flat::PartName> namesOf(flat::LocationId Id) const;

  const llvm::MachineFunction &MF;
  const llvm::MachineRegisterInfo &MRI;
  const llvm::TargetRegisterInfo &TRI;
  const TargetRules &Rules;
  flat::Side Which;
  flat::Function &Out;

  std::vector<flat::LocationId> Containers;
  /// The location of each virtual register's first member. The others follow.
  std::vector<flat::LocationId> Virtuals;
  llvm::DenseMap<int, flat::LocationId> Slots;
  llvm::SmallVector<flat::LocationId> Scratches;
  llvm::SmallDenseMap<const uint32_t *, flat::Span> Masks;
};

/// Scalable registers and slots are modelled at twice their least size, which
/// tells a Z register from the Q register inside it.
inline constexpr unsigned ModelledVectorScale = 2;

} // namespace rafuzz

#endif
