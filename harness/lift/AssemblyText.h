// Instructions that give empty inline assembly a meaning. They use no register
// that they do not put back, so the allocator's problem stays the same.

#ifndef RAFUZZ_HARNESS_LIFT_ASSEMBLYTEXT_H
#define RAFUZZ_HARNESS_LIFT_ASSEMBLYTEXT_H

#include "llvm/IR/Type.h"
#include "llvm/TargetParser/Triple.h"

namespace rafuzz::lift {

/// Each returns lines of text, or nothing for what it has no instruction for.
/// A \p Place is a symbol and an offset, with room for 64 bytes.
class AssemblyText {
public:
  static constexpr unsigned PlaceBytes = 64;

  /// Null for a target whose code cannot run.
  static const AssemblyText *of(const llvm::Triple &Target);
  virtual ~AssemblyText() = default;

  /// Writes at least the first 16 bytes of operand \p Number, or all if it has
  /// fewer.
  virtual std::string store(unsigned Number, llvm::Type *Ty,
                            llvm::StringRef Place) const = 0;
  /// Gives all of it a value that depends only on \p Place.
  virtual std::string fill(unsigned Number, llvm::Type *Ty,
                           llvm::StringRef Place) const = 0;
  /// \p Name is as in a list of clobbers.
  virtual std::string destroy(llvm::StringRef Name,
                              llvm::StringRef Place) const = 0;
  virtual std::string jump(unsigned Label) const = 0;
  /// With these as clobbers, a callee leaves as little as its convention lets
  /// it.
  virtual std::vector<std::string> registers() const = 0;
};

} // namespace rafuzz::lift

#endif
