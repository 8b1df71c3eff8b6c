#include "oracles/problem/Oracles.h"

#include "rafuzz/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz::problem {
namespace {

struct Objection {
  const char *Cause;
  std::string Text;
};
using MaybeObjection = std::optional<Objection>;

bool overlap(ArrayRef<Machine::Piece> A, ArrayRef<Machine::Piece> B) {
  return any_of(A, [&](const Machine::Piece &X) {
    return any_of(B, [&](const Machine::Piece &Y) {
      return X.Cell == Y.Cell && X.Offset < Y.Offset + Y.Bytes &&
             Y.Offset < X.Offset + X.Bytes;
    });
  });
}

/// An answer that is built in memory may be any nonsense.
std::string misshape(const Code &C) {
  auto Exists = [&](Location Where) {
    return Where.Number < (Where.Kind == Location::Stack
                               ? MostStackBytes
                               : C.M.Registers.size());
  };
  auto IsSound = [&](const Edit &E) {
    if (E.Class >= C.M.Classes.size() || !Exists(E.To))
      return false;
    return !E.Repeats
               ? Exists(E.From)
               : *E.Repeats < C.F.Instructions.size() &&
                     C.F.Instructions[*E.Repeats].Kind == Instruction::Const &&
                     C.F.classOf(C.F.Instructions[*E.Repeats].Operands[0]) ==
                         E.Class;
  };
  if (C.A.Operands.size() != C.F.Instructions.size())
    return "the answer needs a list of locations for each instruction";
  for (auto [Id, I, Where] : enumerate(C.F.Instructions, C.A.Operands)) {
    bool MayGo = I.Kind == Instruction::Const || I.Kind == Instruction::Copy;
    if ((C.isLeftOut(Id) && !(MayGo && Where.empty())) ||
        !all_of(Where, Exists))
      return formatv("instruction {0} needs a register, or a slot below {1}, "
                     "for each of its {2} operands",
                     Id, MostStackBytes, I.Operands.size());
  }
  for (const auto &[Id, Edits] : C.A.Before)
    if (Id >= C.F.Instructions.size() || !all_of(Edits, IsSound))
      return formatv("an edit before instruction {0} names what does not exist",
                     Id);
  for (const auto &[Edge, Edits] : C.A.OnEdges)
    if (Edge.first >= C.F.Blocks.size() ||
        !is_contained(C.F.Blocks[Edge.first].Successors, Edge.second) ||
        !all_of(Edits, IsSound))
      return formatv(
          "an edit from block {0} to block {1} names what does not exist",
          Edge.first, Edge.second);
  return "";
}

class OperandRules {
public:
  explicit OperandRules(const Code &C)
      : C(C), M(C.M), IsUsable(M.Registers.size()) {}

  MaybeObjection of(const Edit &E) {
    if (E.To.Kind == Location::Stack &&
        (E.Repeats || E.From.Kind == Location::Stack))
      return Objection{"an edit has no register",
                       "only a move from a register can write the stack"};
    MaybeObjection Found = ofRegister(E.To, E.Class);
    return Found || E.Repeats ? Found : ofRegister(E.From, E.Class);
  }

  MaybeObjection of(const Instruction &I, ArrayRef<Location> Where) {
    for (auto [Own, At] : zip(I.Operands, Where))
      if (MaybeObjection Found = of(Own, At, Where))
        return Found;
    for (auto [Index, Own] : enumerate(I.Operands))
      if (MaybeObjection Found = Own.Kind == Operand::Def
                                     ? ofWrite(I, Where, Index)
                                     : std::nullopt)
        return Found;
    return std::nullopt;
  }

private:
  MaybeObjection ofRegister(Location Where, ClassId Class) {
    if (Where.Kind == Location::Stack)
      return std::nullopt;
    if (!M.isIn(Where.Number, Class))
      return Objection{OutsideClass,
                       print(M, Where) + " is not in " + M.Classes[Class].Name};
    if (!IsUsable[Where.Number])
      IsUsable[Where.Number] = M.isUsable(Where.Number);
    if (IsUsable[Where.Number])
      return std::nullopt;
    return Objection{ReservedRegister,
                     print(M, Where) +
                         " is reserved, or overlaps a register that is"};
  }

  MaybeObjection of(const Operand &Own, Location At, ArrayRef<Location> Where) {
    auto Say = [&](const char *Cause, const std::string &Due) {
      return Objection{Cause, formatv("%{0} is in {1}, and must be in {2}",
                                      Own.Value, print(M, At), Due)};
    };
    if (Own.Fixed && At != Location{Location::Register, *Own.Fixed})
      return Say("an operand is not in its fixed register",
                 M.Registers[*Own.Fixed].Name);
    if (At.Kind == Location::Stack && !Own.AllowsStack)
      return Say("an operand that needs a register is on the stack",
                 "a register");
    if (Own.TiedTo && At != Where[*Own.TiedTo])
      return Say(BrokenTie, print(M, Where[*Own.TiedTo]));
    return ofRegister(At, C.F.classOf(Own));
  }

  // The order of an instruction's writes is not known, so even a dead one must
  // spare the others.
  MaybeObjection ofWrite(const Instruction &I, ArrayRef<Location> Where,
                         unsigned Index) const {
    const Operand &Def = I.Operands[Index];
    Pieces Written = C.extentOf(Where[Index], C.F.classOf(Def));
    for (auto [OtherIndex, Other] : enumerate(I.Operands)) {
      bool Reads = Other.Kind == Operand::Use;
      if (OtherIndex == Index || (Reads && !Def.IsEarly))
        continue;
      Pieces Whole = C.piecesOf(Where[OtherIndex], C.F.classOf(Other));
      if (overlap(Written, Reads ? sliceOf(Whole, C.bytesOf(Other)) : Whole))
        return Objection{
            Reads ? EarlyOverlap : "two definitions of an instruction overlap",
            formatv("{0} is written {1}, and operand {2} is in {3}",
                    print(M, Where[Index]), Reads ? "early" : "too", OtherIndex,
                    print(M, Where[OtherIndex]))};
    }
    for (RegisterId Lost : I.Clobbers)
      if (Def.IsEarly && overlap(Written, M.Registers[Lost].Pieces))
        return Objection{EarlyOverlap,
                         print(M, Where[Index]) +
                             " is written early, and then clobbered"};
    return std::nullopt;
  }

  const Code &C;
  const Machine &M;
  /// As far as it has been asked.
  std::vector<bool> IsUsable;
};

} // namespace

Judgement judgeOperands(const Code &C) {
  if (std::string Why = misshape(C); !Why.empty())
    return {Verdict::Malformed,
            "the answer does not fit the function",
            {{"", "", "", Why}}};
  OperandRules Rules(C);
  Judgement Found = Judgement::correct();
  auto Note = [&](MaybeObjection Made, BlockId In, const auto &At) {
    if (!Made || !Found.isCorrect())
      return;
    Found = {Verdict::Wrong, Made->Cause, {C.remarkAt(In, At)}};
    Found.Remarks.front().Text = std::move(Made->Text);
  };
  for (auto [Id, B] : enumerate(C.F.Blocks)) {
    for (InstructionId At : seq(B.Begin, B.End)) {
      for (const Edit &Each : C.editsBefore(At))
        Note(Rules.of(Each), Id, Each);
      if (!C.isLeftOut(At))
        Note(Rules.of(C.F.Instructions[At], C.A.Operands[At]), Id, At);
    }
    for (BlockId To : B.Successors)
      for (const Edit &Each : C.editsOn(Id, To))
        Note(Rules.of(Each), Id, Each);
  }
  return Found;
}

} // namespace rafuzz::problem
