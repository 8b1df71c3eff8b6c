// Walks an answer backwards from each use, through the moves and PHIs that
// bring its value there. That tells which value each edit is for.

#include "oracles/problem/Oracles.h"

#include "oracles/interference/Assignment.h"
#include "oracles/interference/Liveness.h"
#include "rafuzz/Text.h"

#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace rafuzz::problem {
namespace {

using interference::Access;
using interference::Variable;

/// A value in one location. What an edit or a clobber writes for no use has no
/// value.
struct Holding {
  std::optional<ValueId> Value;
  Location Where;
  ClassId Class;

  auto operator<=>(const Holding &) const = default;
};

class NeutralRegisters final : public interference::Registers {
public:
  NeutralRegisters(const Machine &M, std::vector<Holding> Holdings)
      : M(M), Holdings(std::move(Holdings)) {}

  unsigned size() const override { return M.Registers.size(); }
  bool isReserved(uint32_t Reg) const override {
    return M.Registers[Reg].IsReserved;
  }
  unsigned classOf(const Variable &Of) const override {
    return Holdings[Of.Number].Class;
  }
  bool isIn(uint32_t Reg, unsigned Class) const override {
    return M.isIn(Reg, Class);
  }
  std::string nameOfClass(unsigned Class) const override {
    return M.Classes[Class].Name;
  }
  /// A slot has the number of its variable.
  std::string nameOfPlace(Variable::KindType Kind,
                          uint32_t Number) const override {
    return Kind == Variable::Slot ? print(M, Holdings[Number].Where)
                                  : M.Registers[Number].Name;
  }

private:
  const Machine &M;
  std::vector<Holding> Holdings;
};

class Webs {
public:
  Webs(const Code &C, Detail Level)
      : C(C), Explains(Level == Detail::Explained), Needed(C.F.Blocks.size()) {}

  interference::Assignment run() {
    for (bool Changed = true; std::exchange(Changed, false);)
      for (BlockId Id : reverse(seq<BlockId>(C.F.Blocks.size())))
        Changed |= Needed[Id].set_union(walkBlock(Id));
    Records = true;
    Out.Blocks.resize(C.F.Blocks.size());
    for (BlockId Id : seq<BlockId>(C.F.Blocks.size()))
      walkBlock(Id);
    computeLiveness(Out);
    std::vector<int64_t> SlotBytes(Holdings.size());
    return {std::move(Out),
            std::make_unique<NeutralRegisters>(C.M, std::move(Holdings)),
            std::move(Chosen), std::move(Names), std::move(SlotBytes)};
  }

private:
  using Live = SmallSetVector<uint32_t, 32>;

  Pieces extentOf(uint32_t Id) const {
    return C.extentOf(Holdings[Id].Where, Holdings[Id].Class);
  }

  uint32_t variableOf(const Holding &What) {
    auto [Entry, IsNew] = Numbers.try_emplace(What, Holdings.size());
    uint32_t Id = Entry->second;
    if (!IsNew)
      return Id;
    bool IsSlot = What.Where.Kind == Location::Stack;
    Holdings.push_back(What);
    Out.Variables.push_back({IsSlot       ? Variable::Slot
                             : What.Value ? Variable::Virtual
                                          : Variable::Fixed,
                             Id});
    FirstUnits.push_back(Out.Units.size());
    Chosen.push_back({IsSlot ? Id : What.Where.Number, {}});
    for (auto [Member, Each] : enumerate(extentOf(Id))) {
      Out.Units.push_back({Id, uint32_t(Member)});
      Chosen.back().Members.push_back({Each.Cell, Each.Offset});
    }
    if (Explains)
      Names.push_back(What.Value ? '%' + std::to_string(*What.Value)
                      : IsSlot   ? "what nothing reads"
                                 : print(C.M, What.Where));
    return Id;
  }
  uint32_t variableOf(ValueId Value, Location Where) {
    return variableOf({Value, Where, C.F.Values[Value]});
  }

  /// A write takes the whole of a register, and a read only its value's bytes.
  void access(Access::KindType Kind, uint32_t Id,
              uint32_t Copied = flat::None) {
    if (!Records)
      return;
    const Holding &What = Holdings[Id];
    for (auto [Member, Each] :
         enumerate(Kind == Access::Read ? C.piecesOf(What.Where, What.Class)
                                        : extentOf(Id)))
      Out.Accesses.push_back(
          {.Kind = Kind,
           .Unit = uint32_t(FirstUnits[Id] + Member),
           .Bytes = maskTrailingOnes<uint64_t>(Each.Bytes),
           .Copies = Copied == flat::None
                         ? Copied
                         : uint32_t(FirstUnits[Copied] + Member)});
  }
  void finish(function_ref<Remark()> Describe) {
    if (!Records)
      return;
    auto End = uint32_t(Out.Accesses.size());
    Out.Instructions.push_back({{Finished, End - Finished}});
    Finished = End;
    if (Explains)
      Out.Text.push_back(Describe());
  }

  /// A value may pass through a register that is outside its own class.
  uint32_t sourceOf(const Edit &Move, ValueId Value) {
    bool Strays = Move.From.Kind == Location::Register &&
                  !C.M.isIn(Move.From.Number, C.F.Values[Value]);
    return variableOf(
        {Value, Move.From, Strays ? Move.Class : C.F.Values[Value]});
  }

  void walkEdits(BlockId In, ArrayRef<Edit> Edits, Live &Now) {
    for (const Edit &E : reverse(Edits)) {
      auto Served = to_vector(make_filter_range(Now, [&](uint32_t Id) {
        return Holdings[Id].Where == E.To &&
               C.M.Classes[Holdings[Id].Class].Bytes ==
                   C.M.Classes[E.Class].Bytes;
      }));
      if (Served.empty())
        access(Access::Write, variableOf({std::nullopt, E.To, E.Class}));
      for (uint32_t To : Served) {
        Now.remove(To);
        uint32_t From =
            E.Repeats ? flat::None : sourceOf(E, *Holdings[To].Value);
        if (From != flat::None) {
          Now.insert(From);
          access(Access::Read, From);
        }
        access(Access::Write, To, From);
      }
      finish([&] { return C.remarkAt(In, E); });
    }
  }

  void walkInstruction(BlockId In, InstructionId Id, Live &Now) {
    const Instruction &I = C.F.Instructions[Id];
    auto Describe = [&] { return C.remarkAt(In, Id); };
    auto Own = to_vector(
        map_range(zip(I.Operands, C.A.Operands[Id]), [&](const auto &Each) {
          return variableOf(std::get<0>(Each).Value, std::get<1>(Each));
        }));
    auto Visit = [&](Operand::KindType Kind, auto Do) {
      for (auto [Each, Held] : zip(I.Operands, Own))
        if (Each.Kind == Kind)
          Do(Held);
      finish(Describe);
    };
    // In time, the reads come first, then the clobbers, and then the writes.
    Visit(Operand::Def, [&](uint32_t Held) {
      Now.remove(Held);
      access(Access::Write, Held);
    });
    for (RegisterId Reg :
         Records ? ArrayRef(I.Clobbers) : ArrayRef<RegisterId>()) {
      access(Access::Write,
             variableOf({std::nullopt, {Location::Register, Reg}, 0}));
      finish(Describe);
    }
    Visit(Operand::Use, [&](uint32_t Held) {
      Now.insert(Held);
      access(Access::Read, Held);
    });
  }

  /// A PHI's value is in a location because its input is there at the edge's
  /// end.
  Live walkEdge(BlockId From, BlockId To) {
    Live Now;
    for (uint32_t Id : Needed[To]) {
      const std::vector<Phi> &Phis = C.F.Blocks[To].Phis;
      auto Own = std::ranges::find(Phis, *Holdings[Id].Value, &Phi::Value);
      if (Own == Phis.end()) {
        Now.insert(Id);
        continue;
      }
      uint32_t Input = variableOf(
          {Own->Inputs.at(From), Holdings[Id].Where, Holdings[Id].Class});
      Now.insert(Input);
      access(Access::Read, Input);
      access(Access::Write, Id, Input);
    }
    finish(
        [&] { return Remark{"bb." + std::to_string(To), "its phis", "", ""}; });
    walkEdits(From, C.editsOn(From, To), Now);
    return Now;
  }

  /// The instructions from \p Begin on were recorded last first.
  void closeBlock(uint32_t Id, uint32_t Begin) {
    std::reverse(Out.Instructions.begin() + Begin, Out.Instructions.end());
    if (Explains)
      std::reverse(Out.Text.begin() + Begin, Out.Text.end());
    Out.Blocks[Id].Instructions = {Begin,
                                   uint32_t(Out.Instructions.size()) - Begin};
  }
  void link(uint32_t From, uint32_t To) {
    Out.Blocks[From].Successors.push_back(To);
    Out.Blocks[To].Predecessors.push_back(From);
  }

  Live walkBlock(BlockId Id) {
    const Block &B = C.F.Blocks[Id];
    Live Now;
    for (BlockId To : B.Successors) {
      uint32_t Begin = Out.Instructions.size(), Edge = Out.Blocks.size();
      Now.set_union(walkEdge(Id, To));
      if (!Records)
        continue;
      Out.Blocks.emplace_back();
      closeBlock(Edge, Begin);
      link(Id, Edge);
      link(Edge, To);
    }
    uint32_t Begin = Out.Instructions.size();
    for (InstructionId At : reverse(seq(B.Begin, B.End))) {
      walkInstruction(Id, At, Now);
      walkEdits(Id, C.editsBefore(At), Now);
    }
    if (Records)
      closeBlock(Id, Begin);
    return Now;
  }

  const Code &C;
  bool Explains;
  /// Only the last walk builds the program.
  bool Records = false;
  /// By block, the variables that some use needs as it is entered.
  std::vector<Live> Needed;
  interference::AccessGraph Out;
  uint32_t Finished = 0;
  std::map<Holding, uint32_t> Numbers;
  // By variable.
  std::vector<Holding> Holdings;
  std::vector<uint32_t> FirstUnits;
  std::vector<solver::Placement> Chosen;
  std::vector<std::string> Names;
};

} // namespace

Judgement judgeInterference(const Code &C, Detail Level, SolverUse Use) {
  return Webs(C, Level).run().judge(Use);
}

} // namespace rafuzz::problem
