// The rules that a machine and a function must keep. Later code relies on them.

#include "rafuzz/Problem.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz::problem {
namespace {

/// The format's own punctuation cannot be part of one.
bool isName(StringRef Name) {
  return !Name.empty() &&
         Name.find_first_of(" \t\r\n#%@:,=") == StringRef::npos;
}

std::string flawOf(const Machine &M, const Machine::Register &Reg) {
  std::map<unsigned, uint64_t> Taken;
  for (const Machine::Piece &Each : Reg.Pieces) {
    if (Each.Cell >= M.Cells.size() || !isName(M.Cells[Each.Cell]))
      return "is in no cell that has a name";
    if (!Each.Bytes || Each.Bytes > MostCellBytes ||
        Each.Offset > MostCellBytes - Each.Bytes)
      return formatv("needs pieces within the first {0} bytes of a cell",
                     MostCellBytes);
    uint64_t Bytes = maskTrailingOnes<uint64_t>(Each.Bytes) << Each.Offset;
    if (std::exchange(Taken[Each.Cell], Taken[Each.Cell] | Bytes) & Bytes)
      return "has a byte twice";
  }
  return Reg.Pieces.empty() ? "has no bytes" : "";
}

std::string flawOf(const Machine &M, const Machine::Class &Class) {
  if (!Class.Bytes || Class.Bytes > MostValueBytes)
    return formatv("needs from 1 to {0} bytes", MostValueBytes);
  BitVector Seen(M.Registers.size());
  for (RegisterId Reg : Class.Registers) {
    if (Reg >= M.Registers.size() || Seen[Reg])
      return "has a register twice, or one that does not exist";
    Seen.set(Reg);
    unsigned Bytes = 0;
    for (const Machine::Piece &Each : M.Registers[Reg].Pieces)
      Bytes += Each.Bytes;
    if (Bytes < Class.Bytes)
      return "is wider than " + M.Registers[Reg].Name;
  }
  return any_of(Class.Registers,
                [&](RegisterId Reg) { return M.isUsable(Reg); })
             ? ""
             : "has no register that may be used";
}

template <typename T>
std::string flawAmong(const Machine &M, const std::vector<T> &All,
                      const char *Kind) {
  StringSet<> Names;
  for (const T &Each : All) {
    std::string Flaw = !isName(Each.Name)                ? "is not a name"
                       : !Names.insert(Each.Name).second ? "is declared twice"
                                                         : flawOf(M, Each);
    if (!Flaw.empty())
      return formatv("{0} '{1}' {2}", Kind, Each.Name, Flaw);
  }
  return "";
}

class FunctionRules {
public:
  FunctionRules(const Machine &M, const Function &F) : M(M), F(F) {}

  std::string run() {
    if (F.Blocks.empty() || F.Blocks.size() > MostBlocks ||
        F.Instructions.size() > MostInstructions ||
        F.Values.size() > MostValues)
      return formatv("a function has from 1 to {0} blocks, and at most {1} "
                     "instructions and {2} values",
                     MostBlocks, MostInstructions, MostValues);
    if (!isName(F.Name))
      return "'" + F.Name + "' is not a name";
    if (any_of(F.Values,
               [&](ClassId Class) { return Class >= M.Classes.size(); }))
      return "a value has no class";
    auto First = [](size_t Count, const char *Kind,
                    auto FlawAt) -> std::string {
      for (unsigned Id : seq<unsigned>(Count))
        if (const char *Flaw = FlawAt(Id))
          return formatv("{0} {1} {2}", Kind, Id, Flaw);
      return "";
    };
    std::string Flaw = First(F.Blocks.size(), "block",
                             [&](BlockId Id) { return ofBlock(Id); });
    if (!Flaw.empty())
      return Flaw;
    Predecessors = F.predecessors();
    Flaw = First(F.Blocks.size(), "block",
                 [&](BlockId Id) { return ofEntry(Id); });
    if (Flaw.empty())
      Flaw = First(F.Instructions.size(), "instruction", [&](InstructionId Id) {
        return ofInstruction(F.Instructions[Id]);
      });
    return Flaw.empty() ? ofDefinitions() : Flaw;
  }

private:
  const char *ofBlock(BlockId Id) const {
    const Block &B = F.Blocks[Id];
    if (B.Begin != (Id ? F.Blocks[Id - 1].End : 0) ||
        B.End > F.Instructions.size() ||
        (Id + 1 == F.Blocks.size() && B.End != F.Instructions.size()))
      return "does not have the instructions between those of its neighbours";
    if (B.End <= B.Begin || any_of(seq(B.Begin, B.End), [&](InstructionId At) {
          return (F.Instructions[At].Kind == Instruction::Exit) !=
                 (At + 1 == B.End);
        }))
      return "needs one exit, at its end";
    if (B.Successors.size() >= F.Blocks.size() ||
        any_of(B.Successors, [&](BlockId To) {
          return !To || To >= F.Blocks.size() || count(B.Successors, To) > 1;
        }))
      return "goes to the entry, to a block that does not exist, or to one "
             "twice";
    return nullptr;
  }

  const char *ofEntry(BlockId Id) const {
    if (Id && (Predecessors[Id].empty() || Predecessors[Id].front() >= Id))
      return "has no predecessor with a lower number";
    for (const Phi &Each : F.Blocks[Id].Phis) {
      if (!Id || !equal(make_first_range(Each.Inputs), Predecessors[Id]))
        return "has a phi whose inputs are not one for each predecessor";
      if (Each.Value >= F.Values.size() ||
          any_of(make_second_range(Each.Inputs), [&](ValueId Input) {
            return Input >= F.Values.size() ||
                   F.Values[Input] != F.Values[Each.Value];
          }))
        return "has a phi whose values are not all of one class";
    }
    return nullptr;
  }

  const char *ofOperand(const Operand &Each) const {
    if (Each.Value >= F.Values.size() || F.classOf(Each) >= M.Classes.size())
      return "names a value or a class that does not exist";
    ClassId Own = F.Values[Each.Value];
    unsigned Bytes = M.Classes[Own].Bytes;
    if (Each.Class &&
        (M.Classes[*Each.Class].Bytes != Bytes ||
         !all_of(M.Classes[*Each.Class].Registers,
                 [&](RegisterId Reg) { return M.isIn(Reg, Own); })))
      return "asks for a class that is no part of its value's";
    if (Each.Fixed && (!M.isIn(*Each.Fixed, F.classOf(Each)) ||
                       !M.isUsable(*Each.Fixed) || Each.AllowsStack))
      return "fixes a register that is reserved or outside the class, or "
             "allows the stack too";
    if (Each.Part && (!Each.Part->Size || Each.Part->Size > Bytes ||
                      Each.Part->Offset > Bytes - Each.Part->Size))
      return "names a part that is outside its value";
    if (Each.Kind == Operand::Use)
      return Each.IsEarly || Each.TiedTo ? "has a use that is early or tied, "
                                           "as only a definition may be"
                                         : nullptr;
    return Each.Part && !Each.TiedTo
               ? "writes a part, and is not tied to the rest"
               : nullptr;
  }

  const char *ofTie(const Instruction &I, const Operand &Def) const {
    const Operand *Use = *Def.TiedTo < &Def - I.Operands.data()
                             ? &I.Operands[*Def.TiedTo]
                             : nullptr;
    if (!Use || Use->Kind != Operand::Use ||
        F.Values[Use->Value] != F.Values[Def.Value] || Use->Part)
      return "ties a definition to what is no earlier, whole use of its class";
    return Def.IsEarly || count_if(I.Operands,
                                   [&](const Operand &Other) {
                                     return Other.TiedTo == Def.TiedTo;
                                   }) > 1
               ? "ties a definition that is early, or two to one use"
               : nullptr;
  }

  const char *ofInstruction(const Instruction &I) const {
    if (I.Operands.size() > MostOperands)
      return "has too many operands";
    for (const Operand &Each : I.Operands)
      if (const char *Flaw = ofOperand(Each))
        return Flaw;
    for (const Operand &Each : I.Operands)
      if (const char *Flaw = Each.TiedTo ? ofTie(I, Each) : nullptr)
        return Flaw;
    if (any_of(I.Clobbers,
               [&](RegisterId Reg) { return Reg >= M.Registers.size(); }) ||
        (!I.Clobbers.empty() && I.Kind != Instruction::Op))
      return "clobbers what is no register, or is no op";
    auto IsPlain = [&](unsigned Index, Operand::KindType Kind) {
      const Operand &Each = I.Operands[Index];
      return Each.Kind == Kind && !Each.Class && !Each.Fixed && !Each.TiedTo &&
             !Each.Part && !Each.IsEarly && !Each.AllowsStack;
    };
    if (I.Kind == Instruction::Const &&
        !(I.Operands.size() == 1 && IsPlain(0, Operand::Def)))
      return "needs one definition, with no constraint";
    if (I.Kind == Instruction::Copy &&
        !(I.Operands.size() == 2 && IsPlain(0, Operand::Def) &&
          IsPlain(1, Operand::Use) &&
          F.classOf(I.Operands[0]) == F.classOf(I.Operands[1])))
      return "needs a definition and a use of one class, with no constraint";
    if (I.Kind == Instruction::Exit &&
        any_of(I.Operands,
               [](const Operand &Each) { return Each.Kind == Operand::Def; }))
      return "is an exit, and so defines nothing";
    return nullptr;
  }

  /// Calls \p Visit with the values of a block, in the order of time.
  void
  forEachValue(const Block &B,
               function_ref<void(ValueId, Operand::KindType)> Visit) const {
    for (const Phi &Each : B.Phis)
      Visit(Each.Value, Operand::Def);
    for (InstructionId At : seq(B.Begin, B.End))
      for (Operand::KindType Kind : {Operand::Use, Operand::Def})
        for (const Operand &Each : F.Instructions[At].Operands)
          if (Each.Kind == Kind)
            Visit(Each.Value, Kind);
  }

  std::string ofDefinitions() const {
    std::string Flaw;
    auto Note = [&](bool IsSo, ValueId Value, const char *Text) {
      if (IsSo && Flaw.empty())
        Flaw = formatv("%{0} {1}", Value, Text);
    };
    BitVector Seen(F.Values.size());
    std::vector<BitVector> Own(F.Blocks.size(), Seen);
    for (auto [B, Defined] : zip(F.Blocks, Own))
      forEachValue(B, [&](ValueId Value, Operand::KindType Kind) {
        if (Kind == Operand::Use)
          return;
        Note(Seen[Value], Value, "is defined twice");
        Seen.set(Value);
        Defined.set(Value);
      });

    // What every path has defined by the end of each block.
    std::vector<BitVector> AtEnd(F.Blocks.size(), Seen);
    auto AtStart = [&](BlockId Id) {
      BitVector All(F.Values.size(), Id != 0);
      for (BlockId From : Predecessors[Id])
        All &= AtEnd[From];
      return All;
    };
    for (bool Changed = true; std::exchange(Changed, false);)
      for (BlockId Id : seq<BlockId>(F.Blocks.size())) {
        BitVector Now = AtStart(Id);
        Now |= Own[Id];
        Changed |= std::exchange(AtEnd[Id], Now) != Now;
      }
    constexpr const char *Undefined =
        "is used where some path has not defined it";
    for (auto [Id, B] : enumerate(F.Blocks)) {
      for (const Phi &Each : B.Phis)
        for (auto [From, Input] : Each.Inputs)
          Note(!AtEnd[From][Input], Input, Undefined);
      BitVector Defined = AtStart(Id);
      forEachValue(B, [&](ValueId Value, Operand::KindType Kind) {
        Note(Kind == Operand::Use && !Defined[Value], Value, Undefined);
        Defined.set(Value);
      });
    }
    return Flaw;
  }

  const Machine &M;
  const Function &F;
  std::vector<std::vector<BlockId>> Predecessors;
};

} // namespace

std::string flawOf(const Machine &M) {
  if (M.Classes.empty() || M.Classes.size() > MostClasses ||
      M.Registers.size() > MostRegisters)
    return formatv(
        "a machine has from 1 to {0} classes, and at most {1} registers",
        MostClasses, MostRegisters);
  if (!isName(M.Name))
    return "'" + M.Name + "' is not a name";
  std::string Flaw = flawAmong(M, M.Registers, "register");
  return Flaw.empty() ? flawAmong(M, M.Classes, "class") : Flaw;
}

std::string flawOf(const Machine &M, const Function &F) {
  return FunctionRules(M, F).run();
}

} // namespace rafuzz::problem
