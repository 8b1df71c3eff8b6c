#include "generators/ir/Types.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace rafuzz::gen::ir {

Shape Shape::of(StringRef Type) {
  Shape Found;
  if (Type.consume_front("<")) {
    Found.IsScalable = Type.consume_front("vscale x ");
    Type.consumeInteger(10, Found.Lanes);
    Type = Type.drop_front(strlen(" x ")).drop_back();
  }
  Found.Element = Type;
  return Found;
}

std::string Shape::str() const {
  return Lanes ? (IsScalable ? "<vscale x " : "<") + utostr(Lanes) + " x " +
                     Element + ">"
               : Element;
}

unsigned Shape::elementBits() const {
  if (unsigned Bits = 0; isInteger() && to_integer(Element.substr(1), Bits))
    return Bits;
  return StringSwitch<unsigned>(Element)
      .Case("half", 16)
      .Case("bfloat", 16)
      .Case("float", 32)
      .Case("double", 64)
      .Case("x86_fp80", 80)
      .Case("fp128", 128)
      .Default(0);
}

} // namespace rafuzz::gen::ir
