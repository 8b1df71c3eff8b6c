// Generators that aim at one pass each. docs/passes.md says what they make.

#ifndef RAFUZZ_GENERATORS_PASSES_PROFILES_H
#define RAFUZZ_GENERATORS_PASSES_PROFILES_H

#include "generators/Dice.h"
#include "generators/Generator.h"

namespace rafuzz {

/// \p IsAllocated says that the function also goes through an allocator.
using ProfileFactory = std::unique_ptr<Generator>(bool IsAllocated);

ProfileFactory createVectorProfile, createAddressProfile, createIRFlowProfile,
    createAArch64FlowProfile, createGCNFlowProfile;

namespace gen {

/// An input, in the layout that all generators share.
class ProfileInput {
public:
  ProfileInput(llvm::ArrayRef<uint8_t> Bytes, const GeneratorOptions &Options)
      : Bytes(Bytes.take_front(maxCaseBytes(Options))) {}

  /// Byte \p Index of the header, which sets the mix.
  unsigned setting(unsigned Index) const {
    return Index < Bytes.size() ? Bytes[Index] : 0;
  }
  /// Whether a feature is on, as it is in about \p Percent of all cases. Zero
  /// means off.
  bool has(unsigned Index, unsigned Percent = 50) const {
    return (255 - setting(Index)) * 100 / 256 < Percent;
  }
  /// Each record seeds the choices of one step.
  std::vector<Dice> records() const;

private:
  llvm::ArrayRef<uint8_t> Bytes;
};

/// A generator whose IR function only carries the machine function.
class PassProfile : public Generator {
public:
  explicit PassProfile(TargetSpec Spec) : Spec(std::move(Spec)) {}

  const TargetSpec &spec() const override { return Spec; }
  llvm::Function &declare(llvm::Module &M, llvm::StringRef Name) override;

private:
  TargetSpec Spec;
};

/// Readies the empty \p MF for code, and gives it \p NumBlocks blocks.
std::vector<llvm::MachineBasicBlock *> beginFunction(llvm::MachineFunction &MF,
                                                     unsigned NumBlocks);

} // namespace gen
} // namespace rafuzz

#endif
