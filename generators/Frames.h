// What makes a frame hard to lay out: large and over-aligned objects, allocas,
// arguments on the stack, and the attributes that change a prologue.

#ifndef RAFUZZ_GENERATORS_FRAMES_H
#define RAFUZZ_GENERATORS_FRAMES_H

#include "generators/Builder.h"

#include "llvm/IR/CallingConv.h"

namespace rafuzz::gen {

struct FrameKit {
  /// Each keeps all the registers that C's does.
  std::vector<llvm::CallingConv::ID> OtherConventions;
  /// The features of a function that is to be small, if the target has some for
  /// that.
  std::vector<std::string> SmallFeatures;
  /// What LLVM reserves to reach the objects of a frame that has allocas.
  llvm::MCRegister BasePointer;

  /// On words: `A - B`, `A & 240`, `A - 64` and `A & -64`.
  const Operation *Subtract = nullptr, *KeepSmall = nullptr;
  const Operation *MakeRoom = nullptr, *AlignDown = nullptr;
  /// Defines a register as the address of a stack object.
  std::function<void(Builder &, Ref, int FrameIndex)> TakeAddress;

  void dress(const FrameStyle &Style, llvm::Function &F) const;
  std::vector<Ingredient> ingredients() const;

private:
  void addLargeObject(Builder &B) const;
  void addAlloca(Builder &B) const;
};

} // namespace rafuzz::gen

#endif
