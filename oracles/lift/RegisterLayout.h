// Registers as bytes. Register units are too coarse (EAX and RAX share theirs),
// and the offsets of tuple indices are unreliable, so a register is split into
// members, each a byte range of a container: the widest register around it that
// is not a tuple.

#ifndef RAFUZZ_ORACLES_LIFT_REGISTERLAYOUT_H
#define RAFUZZ_ORACLES_LIFT_REGISTERLAYOUT_H

#include "llvm/CodeGen/TargetRegisterInfo.h"

#include <optional>
#include <vector>

namespace rafuzz {

class TargetRules;

/// Scalable registers and slots are modelled at twice their least size, which
/// tells a Z register from the Q register inside it.
inline constexpr unsigned ModelledVectorScale = 2;

struct RegisterMember {
  /// The container of a physical register, or which member of a virtual one.
  uint32_t Index;
  uint16_t Offset;
  /// Less than `RegisterSize` for a scalar in a vector register.
  uint16_t Size;
  uint16_t RegisterSize;
  uint16_t ContainerSize;
};

class RegisterLayout {
public:
  RegisterLayout(const llvm::TargetRegisterInfo &TRI, const TargetRules &Rules);

  llvm::ArrayRef<RegisterMember> physical(llvm::MCRegister Reg) const {
    return Members[Reg.id()];
  }
  /// Empty if no register of the class has that sub-register.
  llvm::ArrayRef<RegisterMember>
  virtualOf(const llvm::TargetRegisterInfo &TRI,
            const llvm::TargetRegisterClass &Class, unsigned SubReg) const {
    const ClassParts &Known = OfClass[Class.getID()];
    return SubReg < Known.size() && Known[SubReg]
               ? *Known[SubReg]
               : remember(TRI, Class, SubReg);
  }
  /// The registers that lie in \p Container, itself included.
  llvm::ArrayRef<llvm::MCRegister> partsOf(uint32_t Container) const {
    return Parts[Container];
  }
  /// The largest part of \p Container that a call with \p Mask keeps. It may be
  /// empty.
  RegisterMember preservedPart(uint32_t Container, const uint32_t *Mask) const;

private:
  /// By sub-register index, as far as they have been asked for.
  using ClassParts = std::vector<std::optional<std::vector<RegisterMember>>>;

  void place(const llvm::TargetRegisterInfo &TRI, llvm::MCRegister Reg,
             llvm::ArrayRef<unsigned> Bytes, const std::vector<bool> &IsTuple);
  const std::vector<RegisterMember> &
  remember(const llvm::TargetRegisterInfo &TRI,
           const llvm::TargetRegisterClass &Class, unsigned SubReg) const;
  std::vector<RegisterMember> layOut(const llvm::TargetRegisterInfo &TRI,
                                     const llvm::TargetRegisterClass &Class,
                                     unsigned SubReg) const;

  std::vector<llvm::SmallVector<RegisterMember, 1>> Members;
  std::vector<llvm::SmallVector<llvm::MCRegister, 2>> Parts;
  std::vector<bool> IsScalable;
  std::vector<unsigned> ClassBytes;
  mutable std::vector<ClassParts> OfClass;
};

} // namespace rafuzz

#endif
