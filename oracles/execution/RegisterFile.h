// Where each physical register lives in the interpreter's state.

#ifndef RAFUZZ_ORACLES_EXECUTION_REGISTERFILE_H
#define RAFUZZ_ORACLES_EXECUTION_REGISTERFILE_H

#include "oracles/execution/MicroProgram.h"
#include "oracles/execution/Semantics.h"

#include <map>

namespace rafuzz::exec {

/// A register is one piece, and a tuple several.
struct Piece {
  Cells Bytes;
  /// The size of the whole register that it is part of. Zero if it is virtual.
  unsigned WholeBytes = 0;
  bool IsPerThread = false;
};
using Pieces = llvm::SmallVector<Piece, 4>;

/// Offsets count from the start of the register file.
class RegisterFile {
public:
  /// The flags are kept as the operands and the result of an addition.
  static constexpr unsigned FlagsBytes = 25;

  RegisterFile(const RegisterSpec &Spec,
               const llvm::TargetSubtargetInfo &Subtarget);

  unsigned size() const { return Size; }
  unsigned sizeOf(const llvm::TargetRegisterClass &Class,
                  const llvm::TargetRegisterInfo &TRI) const;
  /// Empty for a register that is not modelled.
  const Pieces &pieces(llvm::MCRegister Reg) const { return All[Reg.id()]; }
  /// Where sub-register \p Index lies within a value of \p Class.
  Pieces partOf(const llvm::TargetRegisterClass &Class, unsigned Index,
                const llvm::TargetRegisterInfo &TRI) const;
  /// The bytes that a call with \p Mask destroys.
  const Pieces &clobbered(const uint32_t *Mask,
                          const llvm::TargetRegisterInfo &TRI);

  bool isPerThread(llvm::MCRegister Reg) const {
    return !pieces(Reg).empty() && pieces(Reg).front().IsPerThread;
  }

  llvm::MCRegister Zero, Flags, StackPointer, Result, Mask;
  std::vector<llvm::MCRegister> Arguments;
  unsigned ReturnAddressBytes, VectorScale, WaveSize;

private:
  void addWhole(llvm::MCRegister Reg, unsigned Bytes,
                const llvm::TargetRegisterInfo &TRI);
  void addComposite(llvm::MCRegister Reg,
                    llvm::ArrayRef<std::vector<unsigned>> Members,
                    const llvm::TargetRegisterInfo &TRI);

  llvm::StringRef ScalableClasses;
  unsigned Size = 0;
  std::vector<Pieces> All;
  std::vector<llvm::MCRegister> Wholes, Lasting;
  std::map<std::vector<uint32_t>, Pieces> Clobbers;
};

} // namespace rafuzz::exec

#endif
