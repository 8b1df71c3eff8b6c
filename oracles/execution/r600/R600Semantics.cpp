#include "oracles/execution/Translator.h"
#include "support/Targets.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace rafuzz::exec::r600 {
namespace {

constexpr unsigned ChannelBytes = 4;

class R600Semantics final : public Semantics {
public:
  explicit R600Semantics(const TargetNames &Names)
      : Literal(Names.reg("ALU_LITERAL_X")),
        Unpredicated(Names.reg("PRED_SEL_OFF")),
        Predicate(Names.reg("PREDICATE_BIT")),
        IfZero(*Names.opcode("PRED_SETE_INT")),
        IfNotZero(*Names.opcode("PRED_SETNE_INT")) {}

  RegisterSpec registers() const override {
    RegisterSpec Spec;
    Spec.Whole = {{"R600_TReg32", ChannelBytes},
                  {"R600_Predicate_Bit", ChannelBytes}};
    Spec.Members = {"sub"};
    return Spec;
  }

  bool zeroesRest(const MachineInstr &, unsigned, unsigned) const override {
    return false;
  }

  void translate(Translator &T) override {
    StringRef Name = T.name();
    if (Name == "JUMP")
      T.jump(*T.operand(0).getMBB());
    else if (Name == "JUMP_COND")
      T.branch(T.readRegister(Predicate), *T.operand(0).getMBB());
    else if (Name == "PRED_X")
      setPredicate(T);
    else if (Name.starts_with("VTX_READ_"))
      T.write(0,
              T.load(T.apply(Micro::Add, T.read(1), T.read(2)), T.sizeOf(0)));
    else if (Name.starts_with("RAT_WRITE_CACHELESS_"))
      T.store(T.apply(Micro::Multiply, T.read(1), ChannelBytes), T.read(0));
    else if (Name == "R600_EXTRACT_ELT_V4" || Name == "R600_INSERT_ELT_V4")
      index(T, Name.contains("INSERT"));
    else
      compute(T);
  }

private:
  void setPredicate(Translator &T) const {
    int64_t Test = T.operand(2).getImm();
    if (Test != IfZero && Test != IfNotZero)
      return T.unsupported("the comparison");
    Cells IsZero = T.isZero(T.read(1));
    T.write(0, Test == IfZero ? IsZero : T.isZero(IsZero));
  }

  static void index(Translator &T, bool Inserts) {
    Cells Vector = T.read(1), Index = T.read(Inserts ? 3 : 2);
    Cells Result = T.temporary(T.sizeOf(0));
    T.emit({Micro::Scramble, Result});
    for (unsigned Start = 0; Start < Vector.Size; Start += ChannelBytes) {
      Cells IsChosen = T.apply(Micro::Equal, Index, Start / ChannelBytes);
      Cells Channel = Vector.slice(Start, ChannelBytes);
      if (Inserts)
        T.move(Result.slice(Start, ChannelBytes),
               T.select(IsChosen, T.read(2), Channel));
      else
        Result = T.select(IsChosen, Channel, Result);
    }
    T.write(0, Result);
  }

  /// The operands end with `last`, the predicate, the literal and a swizzle.
  /// Each source is followed by its negation and relative addressing.
  void compute(Translator &T) const {
    unsigned Count = T.instr().getDesc().getNumOperands();
    if (Count < 8 || !T.operand(Count - 3).isReg() ||
        T.operand(Count - 3).getReg() != Unpredicated ||
        T.name().starts_with("MOVA"))
      return T.unsupported("the operation");
    SmallVector<Cells, 3> In;
    for (unsigned Index = 1; Index < Count - 3; ++Index) {
      if (!T.operand(Index).isReg())
        continue;
      if (T.operand(Index + 1).getImm() || T.operand(Index + 2).getImm())
        return T.unsupported("a modifier");
      bool IsLiteral = T.operand(Index).getReg() == Literal;
      In.push_back(T.read(IsLiteral ? Count - 2 : Index).atMost(ChannelBytes));
    }
    std::optional<Micro> Kind = StringSwitch<std::optional<Micro>>(T.name())
                                    .Case("ADD_INT", Micro::Add)
                                    .Case("SUB_INT", Micro::Subtract)
                                    .Case("AND_INT", Micro::And)
                                    .Case("OR_INT", Micro::Or)
                                    .Case("XOR_INT", Micro::Xor)
                                    .Default(std::nullopt);
    if (Kind)
      T.write(0, T.apply(*Kind, In[0], In[1]));
    else if (T.name() == "MOV")
      T.write(0, In[0]);
    else if (T.instr().isCommutable())
      T.unsupported("the operation");
    else
      T.write(0, T.abstract(T.name(), In));
  }

  MCRegister Literal, Unpredicated, Predicate;
  unsigned IfZero, IfNotZero;
};

} // namespace
} // namespace rafuzz::exec::r600

std::unique_ptr<rafuzz::exec::Semantics>
rafuzz::exec::r600Semantics(const TargetSubtargetInfo &Subtarget) {
  return std::make_unique<r600::R600Semantics>(TargetNames::of(Subtarget));
}
