#include "oracles/execution/Interpreter.h"
#include "support/Convention.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using support::endian::read64le;
using support::endian::write64le;

namespace rafuzz::exec {
namespace {

constexpr unsigned WordBytes = 8;
constexpr uint64_t Golden = 0x9e3779b97f4a7c15;

uint64_t stir(uint64_t Value) {
  Value = (Value ^ (Value >> 32)) * 0xd6e8feb86659fd93;
  Value = (Value ^ (Value >> 32)) * 0xd6e8feb86659fd93;
  return Value ^ (Value >> 32);
}

uint64_t lowBytes(unsigned Count) {
  return maskTrailingOnes<uint64_t>(8 * std::min(Count, WordBytes));
}

/// The state is padded, so a whole word can always be read and written back.
void storeLow(uint8_t *To, uint64_t Value, unsigned Count) {
  uint64_t Mask = lowBytes(Count);
  write64le(To, (read64le(To) & ~Mask) | (Value & Mask));
}

} // namespace

Interpreter::Interpreter(const MicroProgram &Program, ArrayRef<uint8_t> Input)
    : Program(Program), Bytes(Program.StateBytes + WordBytes),
      Undefined(Bytes.size()) {
  fill(Cells{0, Program.StateBytes}.dropFront(convention::BufferBytes), 1,
       true);
  copy(Input.take_front(convention::BufferBytes), Bytes.begin());
  for (auto [Where, Value] : Program.Constants) {
    storeLow(&Bytes[Where.Offset], Value, Where.Size);
    storeLow(&Undefined[Where.Offset], 0, Where.Size);
  }
}

uint64_t Interpreter::number(Cells Where) const {
  return read64le(&Bytes[Where.Offset]) & lowBytes(Where.Size);
}

bool Interpreter::isUndefined(Cells Where) const {
  for (unsigned Done = 0; Done < Where.Size; Done += WordBytes)
    if (read64le(&Undefined[Where.Offset + Done]) & lowBytes(Where.Size - Done))
      return true;
  return false;
}

void Interpreter::move(Cells To, Cells From, bool IsSigned) {
  unsigned Common = std::min(To.Size, From.Size);
  unsigned Last = From.Offset + Common - 1;
  uint8_t Fill = IsSigned && Bytes[Last] >= 0x80 ? 0xff : 0;
  uint8_t FillIsUndefined = IsSigned ? Undefined[Last] : 0;
  std::memmove(&Bytes[To.Offset], &Bytes[From.Offset], Common);
  std::memmove(&Undefined[To.Offset], &Undefined[From.Offset], Common);
  if (To.Size == Common)
    return;
  std::memset(&Bytes[To.Offset + Common], Fill, To.Size - Common);
  std::memset(&Undefined[To.Offset + Common], FillIsUndefined,
              To.Size - Common);
}

void Interpreter::fill(Cells To, uint64_t Seed, bool IsUndefined) {
  for (unsigned Done = 0; Done < To.Size; Done += WordBytes)
    storeLow(&Bytes[To.Offset + Done], stir(Seed + Done * Golden),
             To.Size - Done);
  std::memset(&Undefined[To.Offset], IsUndefined ? 0xff : 0, To.Size);
}

uint64_t Interpreter::hash(uint64_t Seed, Cells Of) const {
  for (unsigned Done = 0; Done < Of.Size; Done += WordBytes)
    Seed = stir(Seed + Golden + number(Of.dropFront(Done)));
  return Seed;
}

std::optional<Cells> Interpreter::accessed(const MicroOp &Op) const {
  uint32_t Size = Op.Kind == Micro::Load ? Op.Result.Size : Op.B.Size;
  uint64_t Offset = number(Op.A) - Program.BufferAddress;
  if (Offset > Program.MemoryBytes - Size)
    return std::nullopt;
  return Cells{uint32_t(Offset), Size};
}

bool Interpreter::access(const MicroOp &Op) {
  std::optional<Cells> Memory = accessed(Op);
  if (!Memory)
    return false;
  Cells To = Op.Kind == Micro::Load ? Op.Result : *Memory;
  move(To, Op.Kind == Micro::Load ? *Memory : Op.B, false);
  for (unsigned Done = 0; Op.Extra > 1 && Done < To.Size; Done += Op.Extra)
    for (uint8_t *Start : {&Bytes[To.Offset], &Undefined[To.Offset]})
      std::reverse(Start + Done, Start + Done + Op.Extra);
  return true;
}

void Interpreter::bytewise(const MicroOp &Op) {
  for (unsigned Index = 0; Index < Op.Result.Size; ++Index) {
    unsigned To = Op.Result.Offset + Index;
    if (Op.Kind == Micro::Prefix) {
      Bytes[To] = Index < number(Op.A) ? 0xff : 0;
      Undefined[To] = isUndefined(Op.A) ? 0xff : 0;
    } else if (Op.Kind == Micro::Spread) {
      unsigned Bit = Index / Op.Extra, From = Op.A.Offset + Bit / 8;
      Bytes[To] = Bytes[From] >> Bit % 8 & 1 ? 0xff : 0;
      Undefined[To] = Undefined[From];
    } else {
      unsigned Chooser = Op.A.Offset + Index;
      unsigned From = (Bytes[Chooser] ? Op.B : Op.C).Offset + Index;
      Bytes[To] = Bytes[From];
      Undefined[To] = Undefined[From] | Undefined[Chooser];
    }
  }
}

void Interpreter::moveMasked(const MicroOp &Op) {
  constexpr unsigned Word = 4;
  for (unsigned Block = 0; Block < Op.Result.Size;
       Block += 8 * Op.B.Size * Word)
    for (uint64_t Left = number(Op.B); Left; Left &= Left - 1) {
      unsigned At = Block + countr_zero(Left) * Word;
      for (std::vector<uint8_t> *Each : {&Bytes, &Undefined})
        std::memmove(&(*Each)[Op.Result.Offset + At],
                     &(*Each)[Op.A.Offset + At % Op.A.Size], Word);
    }
}

void Interpreter::bitwise(const MicroOp &Op) {
  for (unsigned Done = 0; Done < Op.Result.Size; Done += WordBytes) {
    uint64_t A = read64le(&Bytes[Op.A.Offset + Done]);
    uint64_t B = read64le(&Bytes[Op.B.Offset + Done]);
    uint64_t Value = Op.Kind == Micro::And      ? A & B
                     : Op.Kind == Micro::AndNot ? A & ~B
                     : Op.Kind == Micro::Or     ? A | B
                                                : A ^ B;
    uint64_t Unknown = read64le(&Undefined[Op.A.Offset + Done]) |
                       read64le(&Undefined[Op.B.Offset + Done]);
    storeLow(&Bytes[Op.Result.Offset + Done], Value, Op.Result.Size - Done);
    storeLow(&Undefined[Op.Result.Offset + Done], Unknown,
             Op.Result.Size - Done);
  }
}

void Interpreter::arithmetic(const MicroOp &Op) {
  uint64_t A = number(Op.A), B = number(Op.B), Value = 0;
  switch (Op.Kind) {
  case Micro::Add:
    Value = A + B;
    break;
  case Micro::Subtract:
    Value = A - B;
    break;
  case Micro::Multiply:
    Value = A * B;
    break;
  case Micro::ShiftLeft:
    Value = B < 64 ? A << B : 0;
    break;
  case Micro::ShiftRight:
    Value = B < 64 ? A >> B : 0;
    break;
  case Micro::Equal:
    Value = A == B;
    break;
  default:
    llvm_unreachable("not arithmetic");
  }
  bool IsUnknown = isUndefined(Op.A) || isUndefined(Op.B);
  storeLow(&Bytes[Op.Result.Offset], Value, Op.Result.Size);
  storeLow(&Undefined[Op.Result.Offset], -uint64_t(IsUnknown), Op.Result.Size);
}

bool Interpreter::execute(const MicroOp &Op) {
  switch (Op.Kind) {
  case Micro::Move:
  case Micro::SignExtend:
    move(Op.Result, Op.A, Op.Kind == Micro::SignExtend);
    break;
  case Micro::Select:
    move(Op.Result, number(Op.A) ? Op.B : Op.C, false);
    if (!isUndefined(Op.A))
      break;
    [[fallthrough]];
  case Micro::Forget:
    std::memset(&Undefined[Op.Result.Offset], 0xff, Op.Result.Size);
    break;
  case Micro::Scramble:
    fill(Op.Result, stir(Steps), true);
    break;
  case Micro::Load:
  case Micro::Store:
    return access(Op);
  case Micro::Mix:
    fill(Op.Result, hash(hash(Op.Extra, Op.A), Op.B),
         isUndefined(Op.A) || isUndefined(Op.B));
    break;
  case Micro::Prefix:
  case Micro::Spread:
  case Micro::Blend:
    bytewise(Op);
    break;
  case Micro::Masked:
    moveMasked(Op);
    break;
  case Micro::And:
  case Micro::AndNot:
  case Micro::Or:
  case Micro::Xor:
    bitwise(Op);
    break;
  default:
    arithmetic(Op);
  }
  return true;
}

Halt Interpreter::run(uint64_t MaxSteps, bool IsStrict) {
  for (uint32_t Next = 0; ++Steps <= MaxSteps;) {
    const MicroOp &Op = Program.Ops[Next++];
    bool Decides = Op.Kind == Micro::Branch || Op.Kind == Micro::Load ||
                   Op.Kind == Micro::Store;
    if (IsStrict && Decides && isUndefined(Op.A))
      return Halt::UsedUndefined;
    switch (Op.Kind) {
    case Micro::Enter:
      Path.push_back(Op.Extra);
      break;
    case Micro::Jump:
      Next = Op.Target;
      break;
    case Micro::Branch:
      Next = number(Op.A) ? Next : Op.Target;
      break;
    case Micro::Return:
      return Op.Extra ? Halt::BadAddress : Halt::Returned;
    default:
      if (!execute(Op))
        return Halt::BadAddress;
    }
  }
  return Halt::TooLong;
}

} // namespace rafuzz::exec
