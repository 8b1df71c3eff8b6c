#include "harness/lift/AssemblyText.h"
#include "generators/Catalog.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz::lift {
namespace {

bool isWord(Type *Ty) {
  return Ty->isPointerTy() ||
         (Ty->isIntegerTy() && Ty->getIntegerBitWidth() <= 64);
}

bool isMask(Type *Ty) { return Ty->isVectorTy() && Ty->isIntOrIntVectorTy(1); }

unsigned leastBits(Type *Ty) {
  return Ty->getPrimitiveSizeInBits().getKnownMinValue();
}

/// `$3`, or `${3:q}`.
std::string operand(unsigned Number, StringRef Modifier = "") {
  return Modifier.empty() ? "$" + utostr(Number)
                          : "${" + utostr(Number) + ":" + Modifier.str() + "}";
}

bool isNumbered(StringRef Name, StringRef Prefix) {
  return Name.consume_front(Prefix) && !Name.empty() && all_of(Name, isDigit);
}

class X86Text final : public AssemblyText {
  /// The mnemonic and the register.
  static std::pair<StringRef, std::string> moveOf(unsigned Number, Type *Ty) {
    if (isWord(Ty))
      return {"movq", operand(Number, "q")};
    if (isMask(Ty))
      return {"kmovw", operand(Number)};
    if (leastBits(Ty) > 128)
      return {"vmovups", operand(Number)};
    return {"movups", operand(Number, "x")};
  }

  std::string store(unsigned Number, Type *Ty, StringRef Place) const override {
    auto [Move, Register] = moveOf(Number, Ty);
    return formatv("{0} {1}, {2}(%rip)\n", Move, Register, Place);
  }
  std::string fill(unsigned Number, Type *Ty, StringRef Place) const override {
    auto [Move, Register] = moveOf(Number, Ty);
    return formatv("{0} {1}(%rip), {2}\n", Move, Place, Register);
  }
  std::string destroy(StringRef Name, StringRef Place) const override {
    if (isNumbered(Name, "xmm"))
      return formatv("{0}movups {1}(%rip), %{2}\n",
                     Name.drop_front(3).compare_numeric("16") < 0 ? "" : "v",
                     Place, Name);
    Name.consume_front("r");
    bool IsNamed = is_contained({"ax", "bx", "cx", "dx", "si", "di"}, Name);
    if (!IsNamed && !isNumbered(Name, ""))
      return "";
    return formatv("movq {0}(%rip), %r{1}\n", Place, Name);
  }
  std::string jump(unsigned Label) const override {
    return "jmp " + operand(Label, "l") + "\n";
  }
  std::vector<std::string> registers() const override {
    return gen::expandNames("{a,b,c,d}x si di r{8,9} r1{0,1,2,3,4,5} "
                            "xmm{0,1,2,3,4,5,6,7,8,9} xmm1{0,1,2,3,4,5}");
  }
};

class AArch64Text final : public AssemblyText {
  /// A write of the low 16 bytes zeroes the rest of a scalable vector.
  static std::string load(const Twine &Register, StringRef Place) {
    return formatv("ldr {0}, {1}\n", Register, Place);
  }

  std::string store(unsigned Number, Type *Ty, StringRef Place) const override {
    if (isMask(Ty))
      return "";
    // The operand may be one of the two registers that this borrows.
    return formatv("sub sp, sp, #32\nstr {0}, [sp]\nstp x16, x17, [sp, #16]\n"
                   "adr x16, {1}\nldr x17, [sp]\nstr x17, [x16]\nldr x17, [sp, "
                   "#8]\nstr x17, [x16, #8]\n"
                   "ldp x16, x17, [sp, #16]\nadd sp, sp, #32\n",
                   operand(Number, isWord(Ty) ? "x" : "q"), Place);
  }
  std::string fill(unsigned Number, Type *Ty, StringRef Place) const override {
    return isMask(Ty) ? "ptrue " + operand(Number) + ".b, vl3\n"
                      : load(operand(Number, isWord(Ty) ? "x" : "q"), Place);
  }
  std::string destroy(StringRef Name, StringRef Place) const override {
    if (isNumbered(Name, "x"))
      return load(Name, Place);
    if (any_of(std::array{"v", "q", "z", "d", "s"},
               [&](StringRef Prefix) { return isNumbered(Name, Prefix); }))
      return load("q" + Name.drop_front(), Place);
    return isNumbered(Name, "p") ? "pfalse " + Name.str() + ".b\n" : "";
  }
  std::string jump(unsigned Label) const override {
    return "b " + operand(Label, "l") + "\n";
  }
  std::vector<std::string> registers() const override {
    return gen::expandNames(
        "x{0,1,2,3,4,5,6,7,8,9} x1{0,1,2,3,4,5,6,7,9} x2{0,1,2,3,4,5,6,7,8} "
        "v{,1,2}{0,1,2,3,4,5,6,7,8,9} v3{0,1}");
  }
};

class RISCVText final : public AssemblyText {
  /// \p Access finds the address in t0.
  static std::string through(StringRef Place, const Twine &Access) {
    return formatv("addi sp, sp, -16\nsd t0, 0(sp)\nlla t0, {0}\n{1}\n"
                   "ld t0, 0(sp)\naddi sp, sp, 16\n",
                   Place, Access);
  }
  static std::string loadWord(const Twine &Register, StringRef Place) {
    return formatv("lla {0}, {1}\nld {0}, 0({0})\n", Register, Place);
  }

  std::string store(unsigned Number, Type *Ty, StringRef Place) const override {
    std::string Own = operand(Number);
    if (Ty->isVectorTy())
      return through(Place, "vs1r.v " + Own + ", (t0)");
    if (Ty->isFloatingPointTy())
      return through(Place,
                     (Ty->isDoubleTy() ? "fsd " : "fsw ") + Own + ", 0(t0)");
    // The operand may be one of the two registers that this borrows.
    return formatv(
        "addi sp, sp, -16\nsd {0}, 0(sp)\nsd t1, 8(sp)\nld t1, 0(sp)\n"
        "{1}ld t1, 8(sp)\naddi sp, sp, 16\n",
        Own, through(Place, "sd t1, 0(t0)"));
  }
  std::string fill(unsigned Number, Type *Ty, StringRef Place) const override {
    std::string Own = operand(Number);
    if (Ty->isVectorTy())
      return through(Place, formatv("vl{0}re8.v {1}, (t0)",
                                    divideCeil(leastBits(Ty), 64), Own));
    if (Ty->isFloatingPointTy())
      return through(Place,
                     (Ty->isDoubleTy() ? "fld " : "flw ") + Own + ", 0(t0)");
    return loadWord(Own, Place);
  }
  std::string destroy(StringRef Name, StringRef Place) const override {
    if (isNumbered(Name, "x"))
      return loadWord(Name, Place);
    if (isNumbered(Name, "f"))
      return through(Place, "flw " + Name + ", 0(t0)");
    return isNumbered(Name, "v") ? through(Place, "vl1re8.v " + Name + ", (t0)")
                                 : "";
  }
  std::string jump(unsigned Label) const override {
    return "j " + operand(Label) + "\n";
  }
  std::vector<std::string> registers() const override {
    return gen::expandNames("x{5,6,7,9,30,31} x{1,2}{0,1,2,3,4,5,6,7,8,9}");
  }
};

} // namespace

const AssemblyText *AssemblyText::of(const Triple &Target) {
  static const X86Text X86;
  static const AArch64Text AArch64;
  static const RISCVText RISCV;
  if (!Target.isOSBinFormatELF())
    return nullptr;
  switch (Target.getArch()) {
  case Triple::x86_64:
    return &X86;
  case Triple::aarch64:
    return &AArch64;
  case Triple::riscv64:
    return &RISCV;
  default:
    return nullptr;
  }
}

} // namespace rafuzz::lift
