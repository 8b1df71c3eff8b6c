#include "oracles/execution/Neutral.h"

#include "support/Convention.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace rafuzz::exec {
namespace {

class NeutralTranslator {
public:
  NeutralTranslator(const problem::Code &C, flat::Side Which)
      : C(C), IsInput(Which == flat::Side::Input) {
    Out.StateBytes = Out.MemoryBytes = convention::BufferBytes;
    Out.Effects = allocate(sizeof(uint64_t));
    Coin = allocate(1);
    Out.Constants = {{One = allocate(1), 1}};
    for (problem::ClassId Class :
         IsInput ? ArrayRef(C.F.Values) : ArrayRef<problem::ClassId>())
      OfValue.push_back(allocate(C.M.Classes[Class].Bytes));
  }

  MicroProgram run() {
    constexpr Cells Seed = {0, 64};
    Out.Ops.push_back({Micro::Mix, Out.Effects, Seed});
    std::vector<uint32_t> Starts;
    for (auto [Id, B] : enumerate(C.F.Blocks)) {
      Starts.push_back(Out.Ops.size());
      Out.Successors.push_back(B.Successors);
      Out.Ops.push_back({.Kind = Micro::Enter, .Extra = uint32_t(Id)});
      for (problem::InstructionId At : seq(B.Begin, B.End)) {
        addEdits(C.editsBefore(At));
        if (IsInput || !C.isLeftOut(At))
          addInstruction(At);
      }
      for (problem::BlockId To : B.Successors)
        addEdge(Id, To, /*IsLast=*/To == B.Successors.back());
      if (B.Successors.empty())
        Out.Ops.push_back({Micro::Return});
    }
    for (MicroOp &Each : Out.Ops)
      if (Each.Kind == Micro::Jump)
        Each.Target = Starts[Each.Target];
    return std::move(Out);
  }

private:
  Cells allocate(unsigned Bytes) {
    return {std::exchange(Out.StateBytes, Out.StateBytes + Bytes), Bytes};
  }
  Cells cellsOf(const problem::Machine::Piece &Of) {
    auto [Entry, IsNew] = OfCell.try_emplace(Of.Cell);
    if (IsNew)
      Entry->second = allocate(problem::MostCellBytes);
    return Entry->second.slice(Of.Offset, Of.Bytes);
  }

  /// Into new cells, so that no later write changes it.
  Cells copyOf(Cells From) {
    Out.Ops.push_back({Micro::Move, allocate(From.Size), From});
    return Out.Ops.back().Result;
  }
  Cells read(problem::Location Where, problem::ClassId Class) {
    Cells Whole = allocate(C.M.Classes[Class].Bytes);
    for (Cells Rest = Whole; const auto &Each : C.piecesOf(Where, Class))
      Out.Ops.push_back(
          {Micro::Move,
           std::exchange(Rest, Rest.dropFront(Each.Bytes)).atMost(Each.Bytes),
           cellsOf(Each)});
    return Whole;
  }
  void destroy(ArrayRef<problem::Machine::Piece> All) {
    for (const auto &Each : All)
      Out.Ops.push_back({Micro::Scramble, cellsOf(Each)});
  }
  void write(problem::Location Where, problem::ClassId Class, Cells Value) {
    destroy(C.extentOf(Where, Class));
    for (const auto &Each : C.piecesOf(Where, Class))
      Out.Ops.push_back({Micro::Move, cellsOf(Each),
                         std::exchange(Value, Value.dropFront(Each.Bytes))
                             .atMost(Each.Bytes)});
  }
  Cells constant(problem::InstructionId Id) {
    Cells Made = allocate(C.bytesOf(C.F.Instructions[Id].Operands[0]).Size);
    Out.Ops.push_back(
        {.Kind = Micro::Mix, .Result = Made, .A = One, .Extra = Id});
    return Made;
  }

  void addEdits(ArrayRef<problem::Edit> Edits) {
    for (const problem::Edit &Each :
         IsInput ? ArrayRef<problem::Edit>() : Edits)
      write(Each.To, Each.Class,
            Each.Repeats ? constant(*Each.Repeats)
                         : read(Each.From, Each.Class));
  }

  void addInstruction(problem::InstructionId Id) {
    using problem::Instruction;
    using problem::Operand;
    const Instruction &I = C.F.Instructions[Id];
    bool Computes = I.Kind == Instruction::Op || I.Kind == Instruction::Exit;
    auto PartOf = [&](Cells Whole, const Operand &Own) {
      return Whole.slice(C.bytesOf(Own).Offset, C.bytesOf(Own).Size);
    };
    if (Computes)
      Out.Ops.push_back({.Kind = Micro::Mix,
                         .Result = Out.Effects,
                         .A = Out.Effects,
                         .Extra = Id});
    SmallVector<Cells> Values(I.Operands.size());
    for (auto [Index, Own] : enumerate(I.Operands)) {
      if (Own.Kind == Operand::Def)
        continue;
      Values[Index] = IsInput ? copyOf(OfValue[Own.Value])
                              : read(C.A.Operands[Id][Index], C.F.classOf(Own));
      if (Computes)
        Out.Ops.push_back(
            {Micro::Mix, Out.Effects, Out.Effects, PartOf(Values[Index], Own)});
    }
    for (problem::RegisterId Reg :
         IsInput ? ArrayRef<problem::RegisterId>() : ArrayRef(I.Clobbers))
      destroy(C.M.Registers[Reg].Pieces);
    for (auto [Index, Own] : enumerate(I.Operands)) {
      if (Own.Kind == Operand::Use)
        continue;
      Cells Made = I.Kind == Instruction::Copy ? Values[1]
                   : !Computes                 ? constant(Id)
                   : Own.Part                  ? Values[*Own.TiedTo]
                                               : allocate(C.bytesOf(Own).Size);
      if (Computes)
        Out.Ops.push_back({.Kind = Micro::Mix,
                           .Result = PartOf(Made, Own),
                           .A = Out.Effects,
                           .Extra = uint32_t(Index)});
      if (IsInput)
        Out.Ops.push_back({Micro::Move, OfValue[Own.Value], Made});
      else
        write(C.A.Operands[Id][Index], C.F.classOf(Own), Made);
    }
  }

  void addEdge(problem::BlockId From, problem::BlockId To, bool IsLast) {
    size_t Test = Out.Ops.size() + 2;
    if (!IsLast)
      append_range(Out.Ops,
                   std::array<MicroOp, 3>{
                       {{.Kind = Micro::Mix,
                         .Result = Coin,
                         .A = Out.Effects,
                         .Extra = To},
                        {Micro::And, Coin, Coin, One},
                        {.Kind = Micro::Branch, .A = Coin, .Extra = To}}});
    addEdits(C.editsOn(From, To));
    if (ArrayRef Phis = C.F.Blocks[To].Phis; IsInput) {
      auto Inputs = to_vector(map_range(Phis, [&](const problem::Phi &Each) {
        return copyOf(OfValue[Each.Inputs.at(From)]);
      }));
      for (auto [Each, Input] : zip(Phis, Inputs))
        Out.Ops.push_back({Micro::Move, OfValue[Each.Value], Input});
    }
    Out.Ops.push_back({.Kind = Micro::Jump, .Target = To});
    if (!IsLast)
      Out.Ops[Test].Target = Out.Ops.size();
  }

  const problem::Code &C;
  bool IsInput;
  MicroProgram Out;
  Cells Coin, One;
  std::vector<Cells> OfValue;
  DenseMap<unsigned, Cells> OfCell;
};

} // namespace

MicroProgram translate(const problem::Code &C, flat::Side Which) {
  return NeutralTranslator(C, Which).run();
}

} // namespace rafuzz::exec
