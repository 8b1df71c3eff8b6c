// Scalable vectors have their shortest length, 16 bytes.

#include "oracles/execution/Translator.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace rafuzz::exec::aarch64 {
namespace {

constexpr unsigned VectorBytes = 16;

int64_t immediate(Translator &T, unsigned Index) {
  if (!T.operand(Index).isImm())
    T.unsupported("a symbolic operand");
  return T.operand(Index).isImm() ? T.operand(Index).getImm() : 0;
}

Cells condition(Translator &T, unsigned Code) {
  auto Agree = [&] {
    return T.apply(Micro::Equal, T.flag(Translator::Sign),
                   T.flag(Translator::Overflow));
  };
  static constexpr Translator::Flag Plain[] = {
      Translator::Zero, Translator::Carry, Translator::Sign,
      Translator::Overflow, Translator::Carry};
  unsigned Test = Code / 2;
  if (Test >= 7)
    return T.constant(1, 1);
  Cells Holds = Test < 5 ? T.flag(Plain[Test]) : Agree();
  if (Test == 4 || Test == 6)
    Holds = T.apply(Micro::AndNot, Holds, T.flag(Translator::Zero));
  return Code % 2 ? T.isZero(Holds) : Holds;
}

/// A run of ones, rotated within an element that is then repeated.
uint64_t logicalImmediate(uint64_t Encoded) {
  unsigned Ones = Encoded & 63, Rotation = Encoded >> 6 & 63;
  unsigned Width = 1U << Log2_32((Encoded >> 12 & 1) << 6 | (~Ones & 63) | 1);
  uint64_t Value = maskTrailingOnes<uint64_t>(Ones % Width + 1);
  for (unsigned Done = Width; Done < 64; Done *= 2)
    Value |= Value << Done;
  return rotr(Value, Rotation % Width);
}

/// The second input of an arithmetic or logical instruction.
Cells secondInput(Translator &T, bool IsLogical) {
  if (T.name().ends_with("ri"))
    return T.constant(IsLogical ? logicalImmediate(immediate(T, 2))
                                : immediate(T, 2) << (immediate(T, 3) & 63));
  if (T.name().ends_with("rx64"))
    return T.apply(Micro::ShiftLeft, T.read(2), immediate(T, 3) & 7);
  if (!T.name().ends_with("rs") || !immediate(T, 3))
    return T.read(2);
  int64_t Shift = immediate(T, 3);
  if (Shift >> 6 > 1)
    return T.abstract("shift", {T.read(2), T.read(3)});
  return T.apply(Shift >> 6 ? Micro::ShiftRight : Micro::ShiftLeft, T.read(2),
                 Shift & 63);
}

template <Micro Kind> void logical(Translator &T) {
  Cells Result = T.apply(Kind, T.read(1), secondInput(T, true));
  if (!T.instr().getDesc().implicit_defs().empty())
    T.setFlagsFrom(Result);
  T.write(0, Result);
}

template <Micro Kind> void logicalInverting(Translator &T) {
  T.write(0, T.apply(Kind, T.read(1),
                     T.apply(Micro::Xor, secondInput(T, true), -1)));
}

template <uint64_t Inversion> void moveWide(Translator &T) {
  T.write(0, T.constant((uint64_t(immediate(T, 1)) << immediate(T, 2)) ^
                        Inversion));
}

void moveKeeping(Translator &T) {
  int64_t Shift = immediate(T, 3);
  T.write(0, T.apply(Micro::Or,
                     T.apply(Micro::AndNot, T.read(1),
                             T.constant(0xffffULL << Shift)),
                     T.constant(uint64_t(immediate(T, 2)) << Shift)));
}

template <Micro Kind> void arithmetic(Translator &T) {
  Cells A = T.read(1).atMost(T.sizeOf(0)), B = secondInput(T, false);
  if (T.instr().getDesc().implicit_defs().empty())
    T.write(0, T.apply(Kind, A, B));
  else if (Kind == Micro::Add)
    T.write(0, T.addSettingFlags(A, B, T.constant(0), false));
  else
    T.write(0, T.subtractSettingFlags(A, B, false));
}

/// The size of what one register loads or stores, by the letters in the name.
unsigned accessBytes(StringRef Letters, unsigned RegisterBytes) {
  return StringSwitch<unsigned>(Letters)
      .StartsWith("BB", 1)
      .StartsWith("SB", 1)
      .StartsWith("HH", 2)
      .StartsWith("SH", 2)
      .StartsWith("SW", 4)
      .Default(RegisterBytes);
}

/// LDR, STR, LDUR, STUR, LDP and STP, with or without writing the base back.
void access(Translator &T) {
  StringRef Name = T.name();
  bool IsUnscaled = Name[2] == 'U', IsPair = Name[2] == 'P';
  bool IsPost = Name.ends_with("post"),
       WritesBack = IsPost || Name.ends_with("pre");
  StringRef Letters = Name.drop_front(IsUnscaled ? 4 : 3);
  unsigned First = WritesBack, Base = First + 1 + IsPair;
  unsigned Bytes = accessBytes(Letters, T.sizeOf(First));
  // A scalable tuple counts its offset in single vectors.
  bool IsScalable = Letters.starts_with("_");
  unsigned Scale =
      IsUnscaled || (WritesBack && !IsPair) ? 1 : std::min(Bytes, VectorBytes);
  unsigned Element = IsScalable ? 1 : Bytes;
  Cells Old = T.read(Base);
  Cells New = T.apply(Micro::Add, Old, immediate(T, Base + 1) * Scale);
  SmallVector<Cells, 2> Loaded;
  for (unsigned Index = First; Index < Base; ++Index) {
    Cells Address =
        T.apply(Micro::Add, IsPost ? Old : New, (Index - First) * Bytes);
    if (Name[0] == 'S')
      T.store(Address, T.read(Index).atMost(Bytes), Element);
    else
      Loaded.push_back(T.load(Address, Bytes, Element));
  }
  for (auto [Index, Value] : enumerate(Loaded))
    T.write(First + Index,
            Letters[0] == 'S' ? T.signExtend(Value, T.sizeOf(First)) : Value);
  if (WritesBack)
    T.write(0, New);
}

/// LD1 and ST1 are real, since tuples are spilled with them. The others
/// interleave, which a hash stands for.
void accessVectors(Translator &T) {
  StringRef Name = T.name();
  bool IsPlain = Name[2] == '1';
  unsigned Bytes = T.sizeOf(0),
           Element = 1U << StringRef("bhsd").find(Name.back());
  auto Arrange = [&](Cells Value) {
    return IsPlain ? Value : T.expand(T.abstract(Name, Value), 0, Bytes);
  };
  if (Name[0] == 'S')
    T.store(T.read(1), Arrange(T.read(0)), Element);
  else
    T.write(0, Arrange(T.load(T.read(1), Bytes, Element)));
}

void loadLanes(Translator &T) {
  unsigned Bytes = 4 * (T.name()[2] - '0');
  Cells Inputs[] = {T.read(1), T.read(2), T.load(T.read(3), Bytes, 4)};
  T.write(0, T.expand(T.abstract(T.name(), Inputs), 0, T.sizeOf(0)));
}

template <bool IfZero> void branchOnRegister(Translator &T) {
  bool TestsBit = T.name()[0] == 'T';
  Cells IsZero =
      T.isZero(TestsBit ? T.bit(T.read(0), immediate(T, 1) % (8 * T.sizeOf(0)))
                        : T.read(0));
  T.branch(IfZero ? IsZero : T.isZero(IsZero),
           *T.operand(1 + TestsBit).getMBB());
}

template <unsigned Scale> void addLengths(Translator &T) {
  T.write(0, T.apply(Micro::Add, T.read(1), immediate(T, 2) * Scale));
}

const SemanticsByName::Rule Rules[] = {
    {"ADDS?[WX]r[rsi]|ADDS?Xrx64", arithmetic<Micro::Add>},
    {"SUBS?[WX]r[rsi]|SUBS?Xrx64", arithmetic<Micro::Subtract>},
    {"ANDS?[WX]r[rsi]|ANDv(8|16)i8", logical<Micro::And>},
    {"BICS?[WX]r[rs]|BICv(8|16)i8", logical<Micro::AndNot>},
    {"ORR[WX]r[rsi]|ORRv(8|16)i8|ORR_ZZZ", logical<Micro::Or>},
    {"EOR[WX]r[rsi]|EORv(8|16)i8", logical<Micro::Xor>},
    {"ORR_PPzPP",
     [](Translator &T) {
       T.write(0, T.apply(Micro::And, T.read(1),
                          T.apply(Micro::Or, T.read(2), T.read(3))));
     }},
    {"MOVi(32|64)imm|FMOV(S|D|WS|SW|XD|DX)r",
     [](Translator &T) { T.write(0, T.read(1)); }},
    {"MOVZ[WX]i", moveWide<0>},
    {"MOVN[WX]i", moveWide<~0ULL>},
    {"MOVK[WX]i", moveKeeping},
    {"ORN[WX]r[rs]", logicalInverting<Micro::Or>},
    {"EON[WX]r[rs]", logicalInverting<Micro::Xor>},
    {"ADDVL_XXI", addLengths<VectorBytes>},
    {"ADDPL_XXI", addLengths<VectorBytes / 8>},
    {"(LD|ST)(R[A-Z]+(ui|pre|post)|UR[A-Z]+i|P[WXSDQ](i|pre|post)|R_(Z+|P)XI)",
     access},
    {"(LD|ST)[1-4](One|Two|Three|Four)v[0-9]+[bhsd]", accessVectors},
    {"LD[2-4]i32", loadLanes},
    {"B", [](Translator &T) { T.jump(*T.operand(0).getMBB()); }},
    {"Bcc",
     [](Translator &T) {
       T.branch(condition(T, immediate(T, 0)), *T.operand(1).getMBB());
     }},
    {"[CT]BZ[WX]", branchOnRegister<true>},
    {"[CT]BNZ[WX]", branchOnRegister<false>},
    {"[SU]MULHrr|[SU](MULL|ADDL)v.*|F(ADD|MUL)[SD]rr",
     [](Translator &T) { T.abstractInstruction(true); }},
    {".*", [](Translator &T) { T.abstractInstruction(false); }},
};

class AArch64Semantics final : public SemanticsByName {
public:
  AArch64Semantics() : SemanticsByName(Rules) {}

  RegisterSpec registers() const override {
    RegisterSpec Spec;
    Spec.Whole = {{"GPR64all", 8}, {"FPR128", VectorBytes}, {"PPR", 2}};
    Spec.Members = {"zsub", "qsub", "dsub"};
    Spec.Zero = "XZR";
    Spec.Flags = "NZCV";
    Spec.StackPointer = "SP";
    Spec.Arguments = {"X0", "X1"};
    Spec.Result = "X0";
    return Spec;
  }

  bool zeroesRest(const MachineInstr &, unsigned, unsigned) const override {
    return true;
  }
};

} // namespace
} // namespace rafuzz::exec::aarch64

std::unique_ptr<rafuzz::exec::Semantics>
rafuzz::exec::aarch64Semantics(const TargetSubtargetInfo &) {
  return std::make_unique<aarch64::AArch64Semantics>();
}
