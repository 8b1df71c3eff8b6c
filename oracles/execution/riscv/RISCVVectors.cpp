// Which elements an operation writes is real: by `vl`, `vtype` and the mask
// once `vsetvli` has been inserted, and by its own operands before. What it
// writes there is mostly a hash of its sources.

#include "oracles/execution/riscv/RISCVVectors.h"

#include "support/LLVMVersion.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace rafuzz::exec::riscv {
namespace {

constexpr unsigned VectorBits = 8 * VectorBytes;

/// Kept in the place of the flags.
struct Configuration {
  explicit Configuration(Translator &T)
      : Length(T.flags().slice(0, 8)), Most(T.flags().slice(8, 8)),
        Width(T.flags().slice(16, 1)), Policy(T.flags().slice(17, 1)) {}

  /// The width is a logarithm of bits. The policy is as in an operand.
  Cells Length, Most, Width, Policy;
};

Cells granted(Translator &T, Cells Asked, unsigned Most) {
  return T.select(isBelow(T, Asked, T.constant(Most)), Asked, T.constant(Most));
}

bool isZeroRegister(const MachineOperand &MO) {
  return MO.isReg() && MO.getReg().isPhysical() &&
         !MO.getParent()
              ->getMF()
              ->getSubtarget()
              .getRegisterInfo()
              ->getEncodingValue(MO.getReg());
}

class Operation {
public:
  explicit Operation(Translator &T);
  void run();

private:
  bool is(const char *Pattern) const { return matches(Pattern, Mnemonic); }
  unsigned mostElements() const;
  void findLength();
  Cells enabled(unsigned Size, unsigned Element, bool UsesMask);
  Cells compute(unsigned Size);
  void writeElements(Cells Made);
  void store();

  Translator &T;
  const MachineInstr &MI;
  StringRef Mnemonic;
  /// The operands for the width, for the mask, and after the last source.
  unsigned Width, Mask = 0, End;
  unsigned Bytes, Fields = 1;
  bool IsTied;
  Cells Length, Policy;
};

} // namespace

Cells isBelow(Translator &T, Cells A, Cells B) {
  Cells Borrows = T.apply(Micro::Or, T.apply(Micro::AndNot, B, A),
                          T.apply(Micro::AndNot, T.apply(Micro::Subtract, A, B),
                                  T.apply(Micro::Xor, A, B)));
  return T.apply(Micro::ShiftRight, Borrows, 63);
}

void setLength(Translator &T) {
  int64_t Type = T.operand(2).getImm();
  unsigned Width = 3 + (Type >> 3 & 7),
           Most = VectorBits >> (Width - SignExtend32<3>(Type));
  Configuration Now(T);
  if (!isZeroRegister(T.operand(1)))
    T.move(Now.Length, granted(T, T.read(1), Most));
  else if (!isZeroRegister(T.operand(0)))
    T.move(Now.Length, T.constant(Most));
  T.move(Now.Most, T.constant(Most));
  T.move(Now.Width, T.constant(Width));
  T.move(Now.Policy, T.constant(Type >> 6 & 3));
  T.write(0, Now.Length);
}

static void writeFilled(Translator &T, bool Sets, Cells Length) {
  T.write(0, T.expand(T.abstract(Sets ? "VMSET_M" : "VMCLR_M", Length), 0,
                      VectorBytes));
}

void fillMask(Translator &T) {
  writeFilled(T, T.name() == "VMXNOR_MM", Configuration(T).Length);
}

Operation::Operation(Translator &T)
    : T(T), MI(T.instr()), Mnemonic(T.name().drop_front(strlen("Pseudo"))),
      Width(MI.getDesc().getNumOperands()),
      IsTied(MI.getNumExplicitDefs() && T.operand(0).isTied()) {
  while (is(".*_(MF?[1248]|[EB][0-9]+|MASK|TIED)"))
    Mnemonic = Mnemonic.rsplit('_').first;
  while (!compat::operandClass(*MI.getMF(), MI.getDesc(), Width - 1))
    --Width;
  End = Width - 1;
  if (T.name().contains("_MASK"))
    Mask = --End;
  Bytes = std::max(1, 1 << T.operand(Width).getImm() >> 3);
  if (Mnemonic.contains("SEG"))
    Fields = Mnemonic[5] - '0';
}

unsigned Operation::mostElements() const {
  StringRef Rest = T.name().drop_front(strlen("Pseudo") + Mnemonic.size());
  unsigned Number = 1;
  if (Rest.consume_front("_B") && !Rest.consumeInteger(10, Number))
    return compat::HasOlderVectorNames ? VectorBits * Number / 64
                                       : VectorBits / Number;
  bool IsPart = Rest.consume_front("_MF");
  if (IsPart || Rest.consume_front("_M"))
    Rest.consumeInteger(10, Number);
  return (IsPart ? VectorBytes / Number : VectorBytes * Number) / Bytes;
}

/// Under a type that does not do the same, the operation is given no elements.
void Operation::findLength() {
  bool IsFirstOnly = is("VMV_S_X");
  if (none_of(MI.implicit_operands(), [](auto &MO) { return MO.isUse(); })) {
    Length = granted(T, T.read(Width - 1), mostElements());
    Policy = T.constant(Width + 1 < MI.getDesc().getNumOperands()
                            ? T.operand(Width + 1).getImm()
                            : 0,
                        1);
  } else {
    Configuration Now(T);
    Cells Fits =
        IsFirstOnly ? T.constant(1, 1)
                    : T.apply(Micro::Equal, Now.Most, mostElements()).atMost(1);
    if (!MI.mayLoadOrStore() && T.operand(Width).getImm())
      Fits =
          T.apply(Micro::And, Fits,
                  T.apply(Micro::Equal, Now.Width, T.operand(Width).getImm()));
    Length = T.select(Fits, Now.Length, T.constant(0));
    Policy = Now.Policy;
  }
  if (IsFirstOnly)
    Length = T.zeroExtend(T.isZero(T.isZero(Length)), 8);
}

Cells Operation::enabled(unsigned Size, unsigned Element, bool UsesMask) {
  Cells Within = T.temporary(Size);
  Cells Count =
      is("VRED.*") ? T.zeroExtend(T.isZero(T.isZero(Length)), 8) : Length;
  T.emit({Micro::Prefix, Within, T.apply(Micro::Multiply, Count, Element)});
  return UsesMask && Mask ? T.apply(Micro::And, Within,
                                    T.spread(T.read(Mask), Element, Size))
                          : Within;
}

Cells Operation::compute(unsigned Size) {
  // A sum's first source may be tied, or be the addend or a factor.
  bool ReadsTied = T.name().ends_with("_TIED") ||
                   is("VW?(MACC|MADD|NMSAC|NMSUB|SLIDEUP|COMPRESS)_.*");
  SmallVector<Cells, 4> Sources;
  for (unsigned Index = MI.getNumExplicitDefs() + (IsTied && !ReadsTied);
       Index < End; ++Index)
    Sources.push_back(T.read(Index));
  if (MI.mayLoad())
    Sources = {T.load(Sources.back(), Size)};
  if (is("VMV_V_V|VLE[0-9]+_V"))
    return Sources.front();
  StringRef Name = Mnemonic;
  if (is("V(MADD|NMSUB)_.*")) {
    std::swap(Sources[0], Sources[2]);
    Name = Name.starts_with("VMADD") ? "VMACC" : "VNMSAC";
  } else if (is("V(MACC|NMSAC)_.*")) {
    Name = Name.split('_').first;
  }
  if (unsigned First = is("VW?(MACC|MADD|NMSAC|NMSUB)_.*");
      First || MI.getDesc().isCommutable())
    Sources[First] = Sources[First + 1] =
        T.unordered(Sources[First], Sources[First + 1]);
  if (!IsTied || is("VRED.*|VCOMPRESS.*")) {
    Sources.push_back(Length);
    if (Mask)
      Sources.push_back(T.read(Mask));
  }
  return T.expand(T.abstract(Name, Sources), Bytes, Size);
}

void Operation::writeElements(Cells Made) {
  unsigned Size = Made.Size / Fields, Element = is("VW.*") ? 2 * Bytes : Bytes;
  Cells Old = T.operand(1).getReg() ? T.read(1) : T.junk(Made.Size),
        Junk = T.junk(Size);
  Cells Within = enabled(Size, Element, false),
        Written = enabled(Size, Element, !is("VRED.*"));
  Cells Result = T.temporary(Made.Size);
  for (unsigned At = 0; At < Made.Size; At += Size) {
    auto Kept = [&](unsigned Bit) {
      return T.select(T.bit(Policy, Bit), Junk, Old.slice(At, Size));
    };
    T.move(Result.slice(At, Size), T.blend(Written, Made.slice(At, Size),
                                           T.blend(Within, Kept(1), Kept(0))));
  }
  T.write(0, Result);
}

/// The fields of a segment are interleaved, which a hash stands for.
void Operation::store() {
  Cells Data = T.read(0), Address = T.read(1);
  if (Fields > 1)
    Data = T.expand(T.abstract(Mnemonic, Data), 0, Data.Size);
  T.store(Address, T.blend(enabled(Data.Size, Fields * Bytes, true), Data,
                           T.load(Address, Data.Size)));
}

void Operation::run() {
  if (is("VF?MV_(X|F.*)_S"))
    return T.write(0, T.signExtend(T.read(1).atMost(Bytes), T.sizeOf(0)));
  findLength();
  if (MI.mayStore())
    store();
  else if (is("VM(SET|CLR)_M"))
    writeFilled(T, Mnemonic == "VMSET_M", Length);
  else if (IsTied)
    writeElements(compute(T.sizeOf(0)));
  else
    T.write(0, compute(T.sizeOf(0)));
}

void vectorOperation(Translator &T) { Operation(T).run(); }

} // namespace rafuzz::exec::riscv
