#include "rafuzz/Text.h"

#include "support/problem/Words.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace rafuzz::problem {

static std::string textOf(function_ref<void(raw_ostream &)> Write) {
  std::string Text;
  raw_string_ostream OS(Text);
  Write(OS);
  return Text;
}

std::string print(const Support &S) {
  return textOf([&](raw_ostream &OS) {
    OS << "allocator " << S.Name << "\nsupports";
    for (auto [Bit, Word] : enumerate(FeatureWords))
      if (S.Features >> Bit & 1)
        OS << ' ' << Word;
    if (S.MostClasses != Support().MostClasses)
      OS << "\nmost-classes " << S.MostClasses;
    if (S.MostRegisters != Support().MostRegisters)
      OS << "\nmost-registers " << S.MostRegisters;
    OS << "\nend\n";
  });
}

std::string print(const Machine &M) {
  return textOf([&](raw_ostream &OS) {
    OS << "machine " << M.Name << '\n';
    for (const Machine::Register &Reg : M.Registers) {
      OS << "register " << Reg.Name;
      for (const Machine::Piece &Each : Reg.Pieces)
        OS << ' ' << M.Cells[Each.Cell] << ':' << Each.Offset << '+'
           << Each.Bytes;
      OS << '\n';
    }
    for (const Machine::Register &Reg : M.Registers)
      if (Reg.IsReserved)
        OS << "reserved " << Reg.Name << '\n';
    for (const Machine::Class &Each : M.Classes) {
      OS << "class " << Each.Name << ' ' << Each.Bytes;
      for (RegisterId Reg : Each.Registers)
        OS << ' ' << M.Registers[Reg].Name;
      OS << '\n';
    }
    OS << "end\n";
  });
}

/// An answer that is built in memory may name what does not exist.
template <typename T>
static std::string nameAt(const std::vector<T> &All, unsigned Id) {
  return Id < All.size() ? All[Id].Name : "?" + std::to_string(Id);
}

std::string print(const Machine &M, Location Where) {
  return Where.Kind == Location::Stack ? '@' + std::to_string(Where.Number)
                                       : nameAt(M.Registers, Where.Number);
}

std::string print(const Machine &M, const Edit &E) {
  return E.Repeats
             ? "repeat " + print(M, E.To) + ' ' + std::to_string(*E.Repeats)
             : "move " + nameAt(M.Classes, E.Class) + ' ' + print(M, E.To) +
                   ' ' + print(M, E.From);
}

static void writeInstruction(raw_ostream &OS, const Machine &M,
                             const Function &F, InstructionId Id,
                             ArrayRef<Location> Where) {
  const Instruction &I = F.Instructions[Id];
  OS << Id << ' ' << KindWords[I.Kind];
  for (auto [Index, Each] : enumerate(I.Operands)) {
    OS << (Each.Kind == Operand::Def ? " def:%" : " use:%") << Each.Value;
    if (Index < Where.size())
      OS << '=' << print(M, Where[Index]);
    if (Each.Class)
      OS << ",class=" << M.Classes[*Each.Class].Name;
    if (Each.Fixed)
      OS << ",fixed=" << M.Registers[*Each.Fixed].Name;
    if (Each.TiedTo)
      OS << ",tied=" << *Each.TiedTo;
    if (Each.Part)
      OS << ",part=" << Each.Part->Offset << '+' << Each.Part->Size;
    OS << (Each.IsEarly ? ",early" : "") << (Each.AllowsStack ? ",stack" : "");
  }
  for (RegisterId Reg : I.Clobbers)
    OS << " clobber:" << M.Registers[Reg].Name;
}

std::string print(const Machine &M, const Function &F, InstructionId Id,
                  const std::vector<Location> &Where) {
  return textOf(
      [&](raw_ostream &OS) { writeInstruction(OS, M, F, Id, Where); });
}

std::string print(const Machine &M, const Function &F) {
  return textOf([&](raw_ostream &OS) {
    OS << "function " << F.Name << '\n';
    for (auto [Id, Class] : enumerate(F.Values))
      OS << "value %" << Id << ' ' << M.Classes[Class].Name << '\n';
    for (auto [Id, B] : enumerate(F.Blocks)) {
      OS << "block " << Id << (B.Successors.empty() ? "" : " to");
      for (BlockId To : B.Successors)
        OS << ' ' << To;
      for (const Phi &Each : B.Phis) {
        OS << "\n  phi %" << Each.Value;
        for (auto [From, Input] : Each.Inputs)
          OS << ' ' << From << ":%" << Input;
      }
      for (InstructionId At : seq(B.Begin, B.End))
        writeInstruction(OS << "\n  ", M, F, At, {});
      OS << '\n';
    }
    OS << "end\n";
  });
}

std::string print(const Machine &M, const Function &F, const Answer &A) {
  return textOf([&](raw_ostream &OS) {
    OS << "answer " << F.Name << '\n';
    if (!A.Refusal.empty())
      OS << "give-up " << StringRef(A.Refusal).split('\n').first << '\n';
    for (auto [Id, Where] : enumerate(A.Operands)) {
      if (auto Edits = A.Before.find(Id); Edits != A.Before.end())
        for (const Edit &Each : Edits->second)
          OS << "before " << Id << ' ' << print(M, Each) << '\n';
      if (Where.empty())
        continue;
      OS << "at " << Id;
      for (Location Each : Where)
        OS << ' ' << print(M, Each);
      OS << '\n';
    }
    for (const auto &[Edge, Edits] : A.OnEdges)
      for (const Edit &Each : Edits)
        OS << "edge " << Edge.first << ' ' << Edge.second << ' '
           << print(M, Each) << '\n';
    OS << "end\n";
  });
}

} // namespace rafuzz::problem
