// Bytes to a neutral function. As for machine code, a header sets the mix and
// each record is one step, so that a change to one leaves the others alone.

#include "generators/Generator.h"
#include "generators/problem/Constraints.h"
#include "generators/problem/Sketch.h"
#include "rafuzz/Testing.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace rafuzz::problem {
namespace {

/// These keep any input within the limits of a function.
constexpr size_t MostRecords = 4000, MostDrawnBlocks = 200, MostVariables = 96;

class Sketcher {
public:
  Sketcher(const Machine &M, unsigned Features, ArrayRef<uint8_t> Header,
           size_t NumRecords)
      : Features(Features), Style(xxh3_64bits(Header)),
        Colours(M, Features, Style),
        BlockChance(
            Features & Branches ? Style.pick(std::array{0, 6, 12, 20, 30}) : 0),
        CallChance(Style.pick(std::array{0, 4, 12})) {
    chooseVariables(NumRecords);
    Made.Blocks.emplace_back();
    for (unsigned Variable : seq<unsigned>(Made.Variables.size()))
      defineFirst(Variable);
  }

  void add(ArrayRef<uint8_t> Record) {
    gen::Dice Roll(xxh3_64bits(Record));
    if (Roll.percent(BlockChance) && Made.Blocks.size() < MostDrawnBlocks) {
      ExitSeeds.push_back(Roll.next());
      Made.Blocks.emplace_back();
    } else if (Roll.percent(Colours.chanceOf(Constants) / 2)) {
      append({Instruction::Const, {{Operand::Def, anyVariable(Roll)}}});
    } else if (Roll.percent(Colours.chanceOf(Copies) / 2)) {
      addCopy(Roll, /*IsRenaming=*/false);
    } else if (Roll.percent(Colours.chanceOf(Phis) / 2)) {
      addCopy(Roll, /*IsRenaming=*/true);
    } else {
      addOperation(Roll);
    }
  }

  Function finish() {
    readMostVariables();
    ExitSeeds.push_back(Style.next());
    for (BlockId Id : seq<BlockId>(Made.Blocks.size()))
      addExit(Id);
    if (!(Features & CriticalEdges) || Style.percent(30))
      splitCriticalEdges();
    return toSSA(Made, !(Features & Phis)  ? PhiStyle::None
                       : Style.percent(10) ? PhiStyle::AtEveryJoin
                                           : PhiStyle::Needed);
  }

private:
  /// From a few, to half as many again as there are registers.
  void chooseVariables(size_t NumRecords) {
    const Machine &M = Colours.M;
    for (unsigned Count = Style.between(1, 4); Count; --Count) {
      // The first class of a machine is its commonest.
      ClassId Class = Style.percent(35) ? 0 : Style.below(M.Classes.size());
      if (!is_contained(Classes, Class))
        Classes.push_back(Class);
    }
    for (ClassId Class : Classes) {
      size_t Most = std::min({Colours.Usable[Class].size() * 3 / 2 + 2,
                              NumRecords + 2, MostVariables / Classes.size()});
      Made.Variables.insert(
          Made.Variables.end(),
          Style.between(Style.percent(50) ? Most * 2 / 3 : 1, Most), Class);
    }
  }

  unsigned anyVariable(gen::Dice &Roll) const {
    return Roll.below(Made.Variables.size());
  }
  unsigned kinOf(unsigned Variable, gen::Dice &Roll) const {
    auto Kin = to_vector(make_filter_range(
        seq<unsigned>(Made.Variables.size()), [&](unsigned Other) {
          return Made.Variables[Other] == Made.Variables[Variable];
        }));
    return Roll.pick(Kin);
  }
  void append(Instruction I, bool IsRenaming = false) {
    Made.Blocks.back().Steps.push_back({std::move(I), IsRenaming});
  }

  void defineFirst(unsigned Variable) {
    if (Style.percent(Colours.chanceOf(Constants)))
      return append({Instruction::Const, {{Operand::Def, Variable}}});
    // With no other operand, a register is sure to be left.
    InstructionDraft Draft(Colours, Made.Variables, Instruction::Op, Style);
    Draft.addDefinition(Variable);
    append(Draft.take());
  }

  void addCopy(gen::Dice &Roll, bool IsRenaming) {
    unsigned To = anyVariable(Roll);
    append({Instruction::Copy,
            {{Operand::Def, To}, {Operand::Use, kinOf(To, Roll)}}},
           IsRenaming);
  }

  void addOperation(gen::Dice &Roll) {
    InstructionDraft Draft(Colours, Made.Variables, Instruction::Op, Roll);
    bool IsCall = Roll.percent(CallChance);
    if (IsCall)
      Draft.makeCall();
    unsigned Last = anyVariable(Roll);
    for (unsigned Count = Roll.below(IsCall || Roll.percent(10) ? 7 : 4); Count;
         --Count)
      Draft.addUse(Last = Roll.percent(15) ? Last : anyVariable(Roll));
    for (unsigned Count = Roll.weighted(std::array{25U, 60U, 12U, 3U}); Count;
         --Count)
      Draft.addDefinition(Roll.percent(60) ? kinOf(Last, Roll)
                                           : anyVariable(Roll));
    Draft.addClobbers(Classes);
    append(Draft.take());
  }

  /// A value that nothing reads holds no register.
  void readMostVariables() {
    for (unsigned Next = 0; Next < Made.Variables.size();) {
      InstructionDraft Draft(Colours, Made.Variables, Instruction::Op, Style);
      for (unsigned Count = Style.between(1, 3);
           Count && Next < Made.Variables.size(); --Count, ++Next)
        if (Style.percent(80))
          Draft.addUse(Next);
      append(Draft.take());
    }
  }

  /// Each block that nothing has reached yet is reached from the one before it,
  /// and each but the last has a way forward or returns.
  void addExit(BlockId Id) {
    gen::Dice Roll(ExitSeeds[Id]);
    std::vector<BlockId> &Ways = Made.Blocks[Id].Successors;
    BlockId Last = Made.Blocks.size() - 1;
    auto Add = [&](BlockId To) {
      if (!is_contained(Ways, To))
        Ways.push_back(To);
    };
    auto Ahead = [&] {
      return Roll.between(Id + 1,
                          Roll.percent(70) ? std::min(Id + 3, Last) : Last);
    };
    bool IsNextReached = any_of(Made.Blocks, [&](const Sketch::Block &B) {
      return is_contained(B.Successors, Id + 1);
    });
    if (Id < Last && !(IsNextReached && Roll.percent(10))) {
      Add(IsNextReached && Roll.percent(60) ? Ahead() : Id + 1);
      for (unsigned Count = Roll.weighted(std::array{30U, 62U, 6U, 2U}); Count;
           --Count)
        Add(Id && Roll.percent(Colours.chanceOf(Loops) * 3 / 2)
                ? Roll.between(1, Id)
                : Ahead());
      std::swap(Ways.front(), Ways[Roll.below(Ways.size())]);
    }
    InstructionDraft Draft(Colours, Made.Variables, Instruction::Exit, Roll);
    for (unsigned Count = Ways.size() == 1 ? 0 : Roll.below(3); Count; --Count)
      Draft.addUse(anyVariable(Roll));
    Made.Blocks[Id].Steps.push_back({Draft.take()});
  }

  /// A new block follows its predecessor, so that dominators still come first.
  void splitCriticalEdges() {
    std::vector<unsigned> WaysIn(Made.Blocks.size());
    for (const Sketch::Block &B : Made.Blocks)
      for (BlockId To : B.Successors)
        ++WaysIn[To];
    auto IsCritical = [&](const Sketch::Block &B, BlockId To) {
      return B.Successors.size() > 1 && WaysIn[To] > 1;
    };
    std::vector<BlockId> Numbers = {0};
    for (const Sketch::Block &B : Made.Blocks)
      Numbers.push_back(Numbers.back() + 1 +
                        count_if(B.Successors, [&](BlockId To) {
                          return IsCritical(B, To);
                        }));
    for (Sketch::Block &B : std::exchange(Made.Blocks, {})) {
      BlockId Own = Made.Blocks.size();
      Made.Blocks.push_back({std::move(B.Steps)});
      for (BlockId To : B.Successors) {
        Made.Blocks[Own].Successors.push_back(
            IsCritical(B, To) ? Made.Blocks.size() : Numbers[To]);
        if (IsCritical(B, To))
          Made.Blocks.push_back({{{{Instruction::Exit}}}, {Numbers[To]}});
      }
    }
  }

  unsigned Features;
  gen::Dice Style;
  Palette Colours;
  unsigned BlockChance, CallChance;
  std::vector<ClassId> Classes;
  std::vector<uint64_t> ExitSeeds;
  Sketch Made;
};

} // namespace

Function generate(const Machine &M, const Support &For,
                  std::span<const uint8_t> Bytes) {
  ArrayRef All(Bytes.data(), Bytes.size());
  ArrayRef Header = All.take_front(HeaderBytes);
  ArrayRef Records =
      All.drop_front(Header.size()).take_front(MostRecords * RecordBytes);
  Sketcher Drawing(M, For.Features, Header, Records.size() / RecordBytes);
  for (; Records.size() >= RecordBytes;
       Records = Records.drop_front(RecordBytes))
    Drawing.add(Records.take_front(RecordBytes));
  Function F = Drawing.finish();
  F.Name = "f";
  return F;
}

std::vector<uint8_t> bytesOfCase(uint64_t Seed, uint64_t Index, unsigned Size) {
  return caseBytes(Seed, Index, {Size});
}

} // namespace rafuzz::problem
