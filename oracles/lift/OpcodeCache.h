// What LLVM's tables say about an opcode. LLVM works some of it out anew on
// each call, and the lifter asks for every operand.

#ifndef RAFUZZ_ORACLES_LIFT_OPCODECACHE_H
#define RAFUZZ_ORACLES_LIFT_OPCODECACHE_H

#include "support/LLVMVersion.h"

namespace rafuzz {

class OpcodeCache {
public:
  explicit OpcodeCache(unsigned NumOpcodes) : Known(NumOpcodes) {}

  llvm::StringRef name(const llvm::MachineFunction &MF,
                       const llvm::MCInstrDesc &Desc) {
    return get(MF, Desc).Name;
  }

  /// Null unless the descriptor gives one.
  const llvm::TargetRegisterClass *operandClass(const llvm::MachineFunction &MF,
                                                const llvm::MCInstrDesc &Desc,
                                                unsigned Index) {
    // The class of a tail call's address depends on the function.
    if (Desc.isCall())
      return compat::operandClass(MF, Desc, Index);
    return Index < Desc.getNumOperands() ? get(MF, Desc).Classes[Index]
                                         : nullptr;
  }

private:
  struct Entry {
    llvm::StringRef Name;
    llvm::SmallVector<const llvm::TargetRegisterClass *, 8> Classes;
  };

  const Entry &get(const llvm::MachineFunction &MF,
                   const llvm::MCInstrDesc &Desc) {
    std::unique_ptr<Entry> &Found = Known[Desc.getOpcode()];
    if (!Found)
      Found = read(MF, Desc);
    return *Found;
  }
  static std::unique_ptr<Entry> read(const llvm::MachineFunction &MF,
                                     const llvm::MCInstrDesc &Desc);

  std::vector<std::unique_ptr<Entry>> Known;
};

} // namespace rafuzz

#endif
