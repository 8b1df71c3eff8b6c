// The part of the translator that computes values and flags.

#include "oracles/execution/Translator.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace rafuzz::exec {
namespace {

/// Flags are worked out only when read, from these sign-extended numbers.
struct Addition {
  explicit Addition(Cells Flags)
      : A(Flags.slice(0, 8)), B(Flags.slice(8, 8)), Sum(Flags.slice(16, 8)),
        Borrows(Flags.slice(24, 1)) {}

  Cells A, B, Sum, Borrows;
};

} // namespace

Cells Translator::constant(uint64_t Value, unsigned Size) {
  return Program.Constants.emplace_back(allocate(Size), Value).first;
}

Cells Translator::temporary(unsigned Size) {
  if (FreeScratch.Size < Size)
    return allocate(Size);
  return std::exchange(FreeScratch, FreeScratch.dropFront(Size)).atMost(Size);
}

Cells Translator::zeroExtend(Cells Value, unsigned Size) {
  if (Size <= Value.Size)
    return Value.atMost(Size);
  Cells Result = temporary(Size);
  move(Result, Value);
  return Result;
}

Cells Translator::signExtend(Cells Value, unsigned Size) {
  if (Size <= Value.Size)
    return Value.atMost(Size);
  Cells Result = temporary(Size);
  emit({Micro::SignExtend, Result, Value});
  return Result;
}

Cells Translator::apply(Micro Kind, Cells A, Cells B) {
  if (A == B &&
      (Kind == Micro::Xor || Kind == Micro::Subtract || Kind == Micro::AndNot))
    return zeroExtend(constant(0), A.Size);
  if (A == B && Kind == Micro::Equal)
    return constant(1, A.Size);
  Cells Result = temporary(A.Size);
  emit({Kind, Result, A, signExtend(B, A.Size)});
  return Result;
}

Cells Translator::isZero(Cells Value) {
  return apply(Micro::Equal, Value, 0).atMost(1);
}

Cells Translator::bit(Cells Value, unsigned Position) {
  return apply(
      Micro::And,
      apply(Micro::ShiftRight, Value.slice(Position / 8, 1), Position % 8), 1);
}

Cells Translator::select(Cells Condition, Cells IfSet, Cells IfClear) {
  Cells Result = temporary(IfSet.Size);
  emit({Micro::Select, Result, Condition, IfSet, IfClear});
  return Result;
}

Cells Translator::blend(Cells Chooser, Cells IfSet, Cells IfClear) {
  Cells Result = temporary(IfSet.Size);
  emit({Micro::Blend, Result, Chooser, IfSet, IfClear});
  return Result;
}

Cells Translator::spread(Cells Bits, unsigned Element, unsigned Size) {
  Cells Result = temporary(Size);
  emit({.Kind = Micro::Spread, .Result = Result, .A = Bits, .Extra = Element});
  return Result;
}

Cells Translator::junk(unsigned Size) {
  Cells Result = temporary(Size);
  emit({Micro::Scramble, Result});
  return Result;
}

Cells Translator::load(Cells Address, unsigned Size, unsigned Element) {
  Cells Result = temporary(Size);
  emit({.Kind = Micro::Load,
        .Result = Result,
        .A = Address,
        .Extra = MF.getDataLayout().isBigEndian() ? Element : 1});
  return Result;
}

void Translator::store(Cells Address, Cells Value, unsigned Element) {
  emit({.Kind = Micro::Store,
        .A = Address,
        .B = Value,
        .Extra = MF.getDataLayout().isBigEndian() ? Element : 1});
}

Cells Translator::abstract(StringRef Name, ArrayRef<Cells> Inputs) {
  Program.Abstracted.push_back(Name);
  Cells Hash = constant(xxh3_64bits(Name));
  for (Cells Input : Inputs) {
    Cells Next = temporary(8);
    emit({Micro::Mix, Next, std::exchange(Hash, Next), Input});
  }
  return Hash;
}

Cells Translator::unordered(Cells A, Cells B) {
  return apply(Micro::Add, expand(A, 0, 8), expand(B, 0, 8));
}

Cells Translator::expand(Cells Hash, unsigned Index, unsigned Size) {
  Cells Result = temporary(Size);
  emit({.Kind = Micro::Mix, .Result = Result, .A = Hash, .Extra = Index});
  return Result;
}

void Translator::abstractInstruction(bool IsCommutative) {
  const MCInstrDesc &Desc = MI->getDesc();
  if (Desc.mayLoad() || Desc.mayStore() || Desc.isBranch() ||
      (Desc.isCommutable() && !IsCommutative))
    return unsupported("the operation");
  SmallVector<Cells> Inputs;
  for (unsigned Index = Desc.getNumDefs(); Index < Desc.getNumOperands();
       ++Index)
    Inputs.push_back(read(Index));
  if (IsCommutative)
    Inputs[0] = Inputs[1] = unordered(Inputs[0], Inputs[1]);
  if (Desc.hasImplicitUseOfPhysReg(Registers.Flags))
    for (Flag Each : {Carry, Zero, Sign, Overflow})
      Inputs.push_back(flag(Each));
  Cells Hash = abstract(name(), Inputs);
  for (unsigned Index = 0; Index < Desc.getNumDefs(); ++Index)
    write(Index, expand(Hash, Index, sizeOf(Index)));
  if (Desc.hasImplicitDefOfPhysReg(Registers.Flags))
    addSettingFlags(Hash.slice(0, 1), Hash.slice(1, 1), constant(0), false);
}

Cells Translator::addSettingFlags(Cells A, Cells B, Cells CarryIn,
                                  bool Borrows) {
  B = signExtend(B, A.Size);
  Cells Sum = apply(Micro::Add, apply(Micro::Add, A, B), CarryIn);
  Addition Kept(flags());
  emit({Micro::SignExtend, Kept.A, A});
  emit({Micro::SignExtend, Kept.B, B});
  emit({Micro::SignExtend, Kept.Sum, Sum});
  move(Kept.Borrows, constant(Borrows, 1));
  return Sum;
}

Cells Translator::subtractSettingFlags(Cells A, Cells B, bool Borrows) {
  if (A == B)
    A = B = constant(0, A.Size);
  return addSettingFlags(A, apply(Micro::Xor, signExtend(B, A.Size), -1),
                         constant(1), Borrows);
}

void Translator::setFlagsFrom(Cells Result) {
  Addition Kept(flags());
  move(flags(), constant(0));
  emit({Micro::SignExtend, Kept.A, Result});
  move(Kept.Sum, Kept.A);
}

Cells Translator::flag(Flag Which) {
  Addition Kept(flags());
  switch (Which) {
  case Zero:
    return isZero(Kept.Sum);
  case Sign:
    return bit(Kept.Sum, 63);
  case Overflow:
    return bit(apply(Micro::And, apply(Micro::Xor, Kept.A, Kept.Sum),
                     apply(Micro::Xor, Kept.B, Kept.Sum)),
               63);
  case Carry: {
    Cells Generated = apply(Micro::And, Kept.A, Kept.B);
    Cells Passed =
        apply(Micro::AndNot, apply(Micro::Or, Kept.A, Kept.B), Kept.Sum);
    return apply(Micro::Xor, bit(apply(Micro::Or, Generated, Passed), 63),
                 bit(Kept.Borrows, 0));
  }
  case Parity: {
    Cells Folded = Kept.Sum.atMost(1);
    for (int64_t Distance : {4, 2, 1})
      Folded =
          apply(Micro::Xor, Folded, apply(Micro::ShiftRight, Folded, Distance));
    return isZero(bit(Folded, 0));
  }
  }
  llvm_unreachable("unknown flag");
}

} // namespace rafuzz::exec
