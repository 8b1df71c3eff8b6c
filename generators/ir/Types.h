// Types of IR, as their text.

#ifndef RAFUZZ_GENERATORS_IR_TYPES_H
#define RAFUZZ_GENERATORS_IR_TYPES_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace rafuzz::gen::ir {

struct Shape {
  static Shape of(llvm::StringRef Type);
  std::string str() const;

  Shape with(std::string Other) const {
    return {std::move(Other), Lanes, IsScalable};
  }
  Shape times(unsigned Factor) const {
    return {Element, Lanes * Factor, IsScalable};
  }

  bool isInteger() const { return Element.starts_with('i'); }
  bool isMask() const { return Element == "i1"; }
  bool isPointer() const { return Element.starts_with("ptr"); }
  /// Zero unless it holds numbers.
  unsigned elementBits() const;
  unsigned bits() const { return elementBits() * std::max(Lanes, 1U); }

  std::string Element;
  /// Zero for a scalar.
  unsigned Lanes = 0;
  bool IsScalable = false;
};

/// Whether it may be an argument on the stack. AArch64 cannot put a scalable
/// mask with fewer lanes there, nor RISC-V a tuple.
inline bool isPassable(llvm::StringRef Type) {
  Shape Parsed = Shape::of(Type);
  return !Type.starts_with("target") &&
         !(Parsed.IsScalable && Parsed.isMask() && Parsed.Lanes < 16);
}

} // namespace rafuzz::gen::ir

#endif
