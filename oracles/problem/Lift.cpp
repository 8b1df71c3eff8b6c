// Each operation and each exit is a barrier that computes something of its own,
// and a constant is a pure step. Every edge is a block, for its PHIs in the
// input and its edits in the output.

#include "oracles/problem/Oracles.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace rafuzz::problem {
namespace {

using Ranges = SmallVector<flat::Range, 2>;

class Lifting {
public:
  Lifting(const Code &C, flat::Side Which, Detail Level)
      : C(C), IsInput(Which == flat::Side::Input),
        Explains(Level == Detail::Explained) {}

  flat::Function run() {
    if (IsInput)
      for (auto [Id, Class] : enumerate(C.F.Values))
        addValue(Id, C.M.Classes[Class].Bytes);
    Out.Blocks.resize(C.F.Blocks.size());
    for (auto [Id, B] : enumerate(C.F.Blocks)) {
      Current = Id;
      fill(Id, [&] {
        for (InstructionId At : seq(B.Begin, B.End)) {
          addEdits(C.editsBefore(At));
          addInstruction(At);
        }
      });
      Out.Blocks[Id].BeginsMachineBlock = true;
      for (BlockId To : B.Successors)
        addEdge(To);
      flat::Block &Made = Out.Blocks[Id];
      if (Made.Successors.size() == 1)
        Made.Default = Made.Successors.front();
      else
        append_range(Made.Labels, Made.Successors);
    }
    return std::move(Out);
  }

private:
  void addValue(ValueId Id, uint16_t Bytes) {
    Out.Locations.push_back({flat::Location::Virtual, Id, Bytes});
    if (Explains)
      Out.LocationNames.push_back({{0, Bytes, '%' + std::to_string(Id)}});
  }

  std::vector<flat::PartName> namesOf(unsigned Cell) const {
    if (Cell >= C.M.Cells.size())
      return {{0, MostCellBytes,
               "the stack from @" +
                   std::to_string((Cell - C.M.Cells.size()) * MostCellBytes)}};
    std::vector<flat::PartName> Names;
    for (const Machine::Register &Reg : C.M.Registers)
      if (const Machine::Piece &Only = Reg.Pieces.front();
          Reg.Pieces.size() == 1 && Only.Cell == Cell)
        Names.push_back(
            {uint16_t(Only.Offset), uint16_t(Only.Bytes), Reg.Name});
    Names.push_back({0, MostCellBytes, C.M.Cells[Cell]});
    return Names;
  }

  Ranges rangesOf(ArrayRef<Machine::Piece> All) {
    Ranges Found;
    for (const Machine::Piece &Each : All) {
      auto [Entry, IsNew] = OfCell.try_emplace(Each.Cell, Out.Locations.size());
      if (IsNew)
        Out.Locations.push_back({Each.Cell < C.M.Cells.size()
                                     ? flat::Location::Physical
                                     : flat::Location::Slot,
                                 Each.Cell, MostCellBytes});
      if (IsNew && Explains)
        Out.LocationNames.push_back(namesOf(Each.Cell));
      Found.push_back(
          {Entry->second, uint16_t(Each.Offset), uint16_t(Each.Bytes)});
    }
    return Found;
  }

  Ranges rangesOf(InstructionId Id, unsigned Index, Operand::Bytes Part) {
    const Operand &Own = C.F.Instructions[Id].Operands[Index];
    if (IsInput)
      return {{Own.Value, uint16_t(Part.Offset), uint16_t(Part.Size)}};
    return rangesOf(
        sliceOf(C.piecesOf(C.A.Operands[Id][Index], C.F.classOf(Own)), Part));
  }
  Ranges wholeOf(ValueId Value) const {
    return {{Value, 0, Out.Locations[Value].Size}};
  }

  void fill(flat::BlockId Id, function_ref<void()> AddSteps) {
    auto Begin = uint32_t(Out.Steps.size());
    AddSteps();
    Out.Blocks[Id].Steps = {Begin, uint32_t(Out.Steps.size()) - Begin};
    Out.Blocks[Id].Number = Current;
  }

  /// Whatever \p Fill adds to the pools belongs to the step.
  void addStep(StringRef Opcode, function_ref<Remark()> Describe,
               function_ref<void(flat::Step &)> Fill) {
    flat::Step Made;
    Made.Instruction = Out.Instructions.size();
    Out.Instructions.push_back({Opcode, false});
    if (Explains)
      Out.InstructionText.push_back(Describe());
    auto Sizes = [&] {
      return std::array{Out.Forms.size(), Out.Sources.size(),
                        Out.Transfers.size(), Out.Results.size(),
                        Out.Clobbers.size()};
    };
    std::array Before = Sizes();
    Fill(Made);
    std::array Spans = {&Made.Forms, &Made.Reads, &Made.Transfers,
                        &Made.Results, &Made.Clobbers};
    for (auto [Own, Begin, End] : zip_equal(Spans, Before, Sizes()))
      *Own = {uint32_t(Begin), uint32_t(End - Begin)};
    Made.Identity.Begin = Made.Reads.Begin;
    Out.Steps.push_back(Made);
  }

  void transfer(const Ranges &To, Ranges From) {
    for (flat::Range *Source = From.begin(); flat::Range Rest : To)
      while (Rest.Size) {
        unsigned Size = std::min(Rest.Size, Source->Size);
        Out.Transfers.push_back(
            {Rest.slice(0, Size),
             flat::ByteSource::contents(Source->slice(0, Size))});
        Rest = Rest.slice(Size, Rest.Size - Size);
        *Source = Source->slice(Size, Source->Size - Size);
        Source += !Source->Size;
      }
  }
  void define(const Ranges &To, unsigned Role) {
    for (uint16_t Offset = 0; flat::Range Each : To)
      Out.Results.push_back(
          {Each, Role, std::exchange(Offset, Offset + Each.Size)});
  }
  /// A value may be narrower than its register, whose other bytes a write
  /// loses.
  void destroyRest(Location Where, ClassId Class) {
    append_range(Out.Clobbers,
                 rangesOf(sliceOf(C.extentOf(Where, Class),
                                  {C.M.Classes[Class].Bytes, ~0U})));
  }
  void addForm(InstructionId Id) {
    Out.Forms.push_back({flat::mix(0, Id), flat::mix(0, Id)});
  }

  void addEdits(ArrayRef<Edit> Edits) {
    for (const Edit &Each : IsInput ? ArrayRef<Edit>() : Edits)
      addStep(
          Each.Repeats ? "repeat" : "move",
          [&] { return C.remarkAt(Current, Each); },
          [&](flat::Step &) {
            destroyRest(Each.To, Each.Class);
            Ranges To = rangesOf(C.piecesOf(Each.To, Each.Class));
            if (!Each.Repeats)
              return transfer(To, rangesOf(C.piecesOf(Each.From, Each.Class)));
            addForm(*Each.Repeats);
            define(To, 0);
          });
  }

  void addOperand(InstructionId Id, unsigned Index, flat::Step &Made) {
    const Instruction &I = C.F.Instructions[Id];
    const Operand &Own = I.Operands[Index];
    Ranges Bytes = rangesOf(Id, Index, C.bytesOf(Own));
    if (Own.Kind == Operand::Use) {
      for (auto [Member, Each] : enumerate(Bytes))
        Out.Sources.emplace_back(flat::ByteSource::contents(Each)).Continues =
            Member;
      ++Made.PositionalOperands;
      return;
    }
    if (!IsInput)
      destroyRest(C.A.Operands[Id][Index], C.F.classOf(Own));
    // The other bytes are kept even in a register that is clobbered.
    if (Own.Part) {
      Operand::Bytes All = C.bytesOf(I.Operands[*Own.TiedTo]);
      transfer(rangesOf(Id, Index, All), rangesOf(Id, *Own.TiedTo, All));
    }
    define(Bytes, Index);
  }

  void addInstruction(InstructionId Id) {
    const Instruction &I = C.F.Instructions[Id];
    if (!IsInput && C.isLeftOut(Id))
      return;
    auto Describe = [&] {
      return (IsInput ? Code{C.M, C.F, Answer()} : C).remarkAt(Current, Id);
    };
    if (I.Kind == Instruction::Copy)
      return addStep("copy", Describe, [&](flat::Step &) {
        Operand::Bytes All = C.bytesOf(I.Operands[0]);
        if (!IsInput)
          destroyRest(C.A.Operands[Id][0], C.F.classOf(I.Operands[0]));
        transfer(rangesOf(Id, 0, All), rangesOf(Id, 1, All));
      });
    addStep("op", Describe, [&](flat::Step &Made) {
      Made.Kind = I.Kind == Instruction::Const ? flat::Effect::Pure
                                               : flat::Effect::Barrier;
      addForm(Id);
      for (unsigned Index : seq<unsigned>(I.Operands.size()))
        addOperand(Id, Index, Made);
      for (RegisterId Reg :
           IsInput ? ArrayRef<RegisterId>() : ArrayRef(I.Clobbers))
        append_range(Out.Clobbers, rangesOf(C.M.Registers[Reg].Pieces));
    });
  }

  void addEdge(BlockId To) {
    flat::BlockId Edge = Out.Blocks.size();
    Out.Blocks[Current].Successors.push_back(Edge);
    Out.Blocks.emplace_back().Successors = {To};
    Out.Blocks.back().Default = To;
    fill(Edge, [&] {
      addEdits(C.editsOn(Current, To));
      if (IsInput)
        addStep(
            "phi", [] { return Remark(); },
            [&](flat::Step &) {
              for (const Phi &Each : C.F.Blocks[To].Phis)
                transfer(wholeOf(Each.Value), wholeOf(Each.Inputs.at(Current)));
            });
    });
  }

  const Code &C;
  bool IsInput, Explains;
  flat::Function Out;
  DenseMap<unsigned, flat::LocationId> OfCell;
  BlockId Current = 0;
};

} // namespace

flat::Function lift(const Code &C, flat::Side Which, Detail Level) {
  return Lifting(C, Which, Level).run();
}

} // namespace rafuzz::problem
