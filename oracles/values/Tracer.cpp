#include "oracles/values/Tracer.h"

#include "oracles/values/Prover.h"

#include "llvm/ADT/StringExtras.h"

#include <map>
#include <set>

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {
namespace {

constexpr size_t MostLocations = 10;
constexpr size_t MostRows = 60;
constexpr StringLiteral FromCaller = " from the caller";

/// One byte of a value. `Origin` is as in Value, or a constant's byte.
struct Byte {
  Value::KindType Kind = Value::Undefined;
  uint32_t Origin = 0;
  uint32_t Role = 0;
  uint16_t Offset = 0;

  bool continues(const Byte &Last) const {
    if (Kind != Last.Kind || Kind == Value::Undefined ||
        Kind == Value::Constant)
      return Kind == Last.Kind;
    return Origin == Last.Origin && Role == Last.Role &&
           Offset == Last.Offset + 1;
  }
};

/// Extends \p Path to \p To by a shortest way of at least one edge.
bool extend(const flat::Function &F, std::vector<BlockId> &Path, BlockId To) {
  std::vector<BlockId> From(F.Blocks.size(), None), Queue = {Path.back()};
  for (size_t Next = 0; Next < Queue.size() && From[To] == None; ++Next)
    for (BlockId B : F.Blocks[Queue[Next]].Successors)
      if (From[B] == None) {
        From[B] = Queue[Next];
        Queue.push_back(B);
      }
  if (From[To] == None)
    return false;
  std::vector<BlockId> Reversed = {To};
  while (From[Reversed.back()] != Path.back())
    Reversed.push_back(From[Reversed.back()]);
  append_range(Path, reverse(Reversed));
  return true;
}

class Walk {
public:
  Walk(const ValueGraph &In, const ValueGraph &Out, Prover &Proofs,
       const Judgement &Fault)
      : InF(In.function()), F(Out.function()), Out(Out), Proofs(Proofs),
        Fault(Fault), Subject(Fault.Holder), Wanted(Fault.Wanted) {
    // A part is named by its bytes, and then by its location.
    Subject = Subject.substr(Subject.rfind(' ') + 1);
  }

  Tracer::Result run() {
    Tracer::Result Found;
    std::optional<StepId> Guilty = findGuilty(Found.Twins);
    if (!Guilty)
      return Found;
    Found.Counterpart = counterpart(F.Steps[*Guilty].Instruction);
    std::vector<BlockId> Path = pathTo(Out.blockOf(*Guilty));
    if (Path.empty())
      return Found;
    SubjectId = findSubject(F.Steps[*Guilty].Instruction);
    enter();
    for (auto [Index, B] : enumerate(Path)) {
      PoolRange Steps = F.Blocks[B].Steps;
      StepId End = Index + 1 < Path.size() ? Steps.Begin + Steps.Size : *Guilty;
      for (StepId Id : seq(Steps.Begin, End))
        execute(Id);
    }
    Moments.push_back({F.remarkAt(*Guilty, ""), None, {}});
    forgetIdleEntryValues();
    Found.Values = tabulate();
    return Found;
  }

private:
  /// An instruction on the path, and the locations that it changed.
  struct Moment {
    Remark At;
    uint32_t Instruction;
    std::map<LocationId, ValueTrace::Cell> Changes;
  };

  StepId inputEqualTo(StepId Id) {
    auto [Known, IsNew] = Equals.try_emplace(Id, None);
    if (IsNew && F.Steps[Id].Forms.Size)
      for (StepId Each : seq<StepId>(InF.Steps.size()))
        if (InF.Steps[Each].Forms.Size && Proofs.stepsAreEqual(Each, Id))
          return Known->second = Each;
    return Known->second;
  }

  bool isUnproved(StepId Id) {
    return F.Steps[Id].Forms.Size && inputEqualTo(Id) == None;
  }

  /// The first step of the blamed instruction. Of several that read alike, it
  /// is the one without an equal in the input.
  std::optional<StepId> findGuilty(unsigned &Twins) {
    const Remark &Blamed = Fault.Remarks.front();
    std::map<uint32_t, StepId> Alike;
    for (StepId Id : seq<StepId>(F.Steps.size())) {
      Remark At = F.remarkAt(Id, "");
      if (At.Instruction.empty() || At.Block != Blamed.Block ||
          At.Instruction != Blamed.Instruction)
        continue;
      StepId First = Alike.emplace(F.Steps[Id].Instruction, Id).first->second;
      if (isUnproved(Id)) {
        Twins = Alike.size() - 1;
        return First;
      }
    }
    return Alike.empty() ? std::nullopt : std::optional(Alike.begin()->second);
  }

  /// The one step of the input that has the same form and no equal.
  std::optional<Remark> counterpart(uint32_t Instruction) {
    std::set<StepId> Candidates;
    for (auto [Id, Own] : enumerate(F.Steps))
      if (Own.Instruction == Instruction && isUnproved(Id))
        for (StepId Each : seq<StepId>(InF.Steps.size()))
          for (unsigned Pair : seq(Proofs.formPairs(Each, Id)))
            if (Proofs.formsAreEqual(Each, Id, Pair))
              Candidates.insert(Each);
    if (Candidates.size() > 1)
      for (StepId Id : seq<StepId>(F.Steps.size()))
        Candidates.erase(inputEqualTo(Id));
    if (Candidates.size() != 1)
      return std::nullopt;
    return InF.remarkAt(*Candidates.begin(), "");
  }

  std::vector<BlockId> pathTo(BlockId Last) const {
    std::vector<BlockId> Path = {0};
    for (int Number : Fault.Path)
      for (auto [Id, B] : enumerate(F.Blocks))
        if (B.BeginsMachineBlock && B.Number == Number && !extend(F, Path, Id))
          return {};
    if (Path.back() != Last && !extend(F, Path, Last))
      return {};
    return Path;
  }

  void enter() {
    Moments.push_back({{"", "(entry)", "", ""}, None, {}});
    for (auto [Id, Each] : enumerate(F.Locations)) {
      std::vector<Byte> &Bytes = Contents.emplace_back(Each.Size);
      for (uint16_t Offset : seq(Each.SizeAtEntry))
        Bytes[Offset] = {Value::Entry, uint32_t(Id), 0, Offset};
      noteChange(Id);
    }
  }

  std::vector<Byte> read(const ByteSource &From) const {
    std::vector<Byte> Bytes(From.From.Size);
    for (auto [Index, Each] : enumerate(Bytes))
      if (size_t At = From.From.Offset + Index;
          From.Kind == ByteSource::Contents)
        Each = Contents[From.From.Location][At];
      else if (From.Kind == ByteSource::Constant)
        Each = {Value::Constant, uint8_t(From.Pattern >> At % 8 * 8)};
    return Bytes;
  }

  std::vector<Byte> made(StepId Id, const Result &Each) {
    const Step &S = F.Steps[Id];
    if (!Each.Role && S.Identity.Size && isUnproved(Id)) {
      std::vector<Byte> Whole;
      for (const ByteSource &From : S.Identity.in(F.Sources))
        append_range(Whole, read(From));
      if (Each.Offset + Each.To.Size <= Whole.size())
        return ArrayRef(Whole).slice(Each.Offset, Each.To.Size);
    }
    std::vector<Byte> Bytes(Each.To.Size);
    for (auto [Index, One] : enumerate(Bytes))
      One = {Value::Result, Id, Each.Role, uint16_t(Each.Offset + Index)};
    return Bytes;
  }

  void execute(StepId Id) {
    const Step &S = F.Steps[Id];
    std::vector<std::pair<Range, std::vector<Byte>>> Writes;
    for (const Range &Each : S.Clobbers.in(F.Clobbers))
      Writes.emplace_back(Each, std::vector<Byte>(Each.Size));
    for (const Transfer &Each : S.Transfers.in(F.Transfers))
      Writes.emplace_back(Each.To, read(Each.From));
    for (const Result &Each : S.Results.in(F.Results))
      Writes.emplace_back(Each.To, made(Id, Each));
    if (S.Instruction != Moments.back().Instruction)
      Moments.push_back({F.remarkAt(Id, ""), S.Instruction, {}});
    for (auto &[To, Bytes] : Writes) {
      Bytes.resize(To.Size);
      copy(Bytes, Contents[To.Location].begin() + To.Offset);
      noteChange(To.Location);
    }
  }

  std::string nameOfResult(const Byte &First, unsigned Size) {
    if (StepId Equal = inputEqualTo(First.Origin); Equal != None)
      for (const Result &Each : InF.Steps[Equal].Results.in(InF.Results))
        if (unsigned Within = First.Offset - Each.Offset;
            Each.Role == First.Role && Within < Each.To.Size &&
            InF.Locations[Each.To.Location].Kind != Location::Scratch)
          return InF.nameOf(
              Each.To.slice(Within, std::min(Size, Each.To.Size - Within)));
    uint32_t Instruction = F.Steps[First.Origin].Instruction;
    return "result of " + F.Instructions[Instruction].Opcode.str();
  }

  /// Empty for undefined bytes.
  std::string nameOf(ArrayRef<Byte> Run) {
    const Byte &First = Run.front();
    if (First.Kind == Value::Entry)
      return F.nameOf({First.Origin, First.Offset, uint16_t(Run.size())}) +
             FromCaller.str();
    if (First.Kind == Value::Result)
      return nameOfResult(First, Run.size());
    if (First.Kind != Value::Constant)
      return "";
    std::string Digits;
    for (const Byte &Each : reverse(Run))
      Digits += utohexstr(Each.Origin, /*LowerCase=*/true, 2);
    StringRef Significant = StringRef(Digits).ltrim('0');
    return Significant.empty() ? "0" : "0x" + Significant.str();
  }

  bool isWanted(const Byte &First, const std::string &Name) const {
    auto Is = [&](const std::string &Whole) {
      return Wanted == Whole || Wanted.ends_with(" of " + Whole) ||
             Wanted.starts_with(Whole + ".");
    };
    if (First.Kind != Value::Entry)
      return Is(Name);
    return any_of(F.LocationNames[First.Origin], [&](const PartName &Part) {
      return Is(Part.Name + FromCaller.str());
    });
  }

  void noteChange(LocationId Id) {
    ValueTrace::Cell Cell;
    std::vector<std::string> Names;
    for (ArrayRef<Byte> Rest = Contents[Id]; !Rest.empty();) {
      size_t Size = 1;
      while (Size < Rest.size() && Rest[Size].continues(Rest[Size - 1]))
        ++Size;
      Names.push_back(nameOf(Rest.take_front(Size)));
      Cell.IsWanted |= !Names.back().empty() && isWanted(Rest[0], Names.back());
      Rest = Rest.drop_front(Size);
      if (Moments.size() > 1 && !Names.back().empty() && Names.back() != "0")
        Widths[Id] =
            std::max<uint16_t>(Widths[Id], Contents[Id].size() - Rest.size());
    }
    // Most writes zero the top of a register, or leave it undefined.
    while (Names.size() > 1 && (Names.back().empty() || Names.back() == "0"))
      Names.pop_back();
    if (Names.size() > 1)
      std::ranges::replace(Names, std::string(), std::string("?"));
    Cell.Value = join(Names, " | ");
    Moments.back().Changes[Id] = std::move(Cell);
  }

  /// Where the guilty instruction finds the wrong value. A store first moves it
  /// to a temporary, which is what the diagnostic then names.
  LocationId findSubject(uint32_t Guilty) const {
    if (Subject.empty())
      return None;
    for (auto [Id, Names] : enumerate(F.LocationNames))
      if (F.Locations[Id].Kind != Location::Scratch &&
          any_of(Names, [&](const PartName &P) { return P.Name == Subject; }))
        return Id;
    for (const Step &S : F.Steps)
      for (const Transfer &Each : S.Transfers.in(F.Transfers))
        if (S.Instruction == Guilty && Each.From.Kind == ByteSource::Contents &&
            F.Locations[Each.To.Location].Kind == Location::Scratch)
          return Each.From.From.Location;
    return None;
  }

  bool isSubject(LocationId Id) const { return Id == SubjectId; }

  /// Every register holds something at the entry, and little of it matters.
  void forgetIdleEntryValues() {
    bool AreMoved = false, IsSubjectWritten = false;
    for (const Moment &Each : drop_begin(Moments))
      for (const auto &[Id, Cell] : Each.Changes) {
        AreMoved |= StringRef(Cell.Value).contains(FromCaller);
        IsSubjectWritten |= isSubject(Id);
      }
    for (auto &[Id, Cell] : Moments.front().Changes)
      if (!AreMoved && !Cell.IsWanted && (!isSubject(Id) || IsSubjectWritten))
        Cell.Value.clear();
  }

  /// The one with the wrong value, those that ever hold the right one, and then
  /// those that were written last.
  std::vector<LocationId> chooseLocations() const {
    std::map<LocationId, std::tuple<bool, bool, size_t>> Rank;
    for (auto [Time, Each] : enumerate(Moments))
      for (const auto &[Id, Cell] : Each.Changes)
        if (F.Locations[Id].Kind != Location::Scratch &&
            (isSubject(Id) || Cell.IsWanted ||
             (Time && (StringRef(Cell.Value).contains('%') ||
                       StringRef(Cell.Value).contains(FromCaller)))))
          Rank[Id] = {isSubject(Id), Cell.IsWanted || std::get<1>(Rank[Id]),
                      Time};
    auto Chosen = to_vector(make_first_range(Rank));
    sort(Chosen, [&](LocationId A, LocationId B) {
      return std::pair(Rank[A], B) > std::pair(Rank[B], A);
    });
    Chosen.truncate(std::min(Chosen.size(), MostLocations));
    sort(Chosen, [&](LocationId A, LocationId B) {
      return std::pair(F.Locations[A].Kind, F.Locations[A].Number) <
             std::pair(F.Locations[B].Kind, F.Locations[B].Number);
    });
    return {Chosen.begin(), Chosen.end()};
  }

  /// "$d1", if no more than that of $z1 is used.
  std::string heading(LocationId Id) const {
    uint16_t Width = Widths.contains(Id) ? Widths.at(Id) : F.Locations[Id].Size;
    std::string Name = F.nameOf({Id, 0, Width});
    return Name.substr(Name.rfind(' ') + 1);
  }

  ValueTrace tabulate() const {
    ValueTrace Table;
    std::vector<LocationId> Shown = chooseLocations();
    for (auto [Column, Id] : enumerate(Shown)) {
      Table.Locations.push_back(heading(Id));
      if (isSubject(Id))
        Table.WrongLocation = Column;
    }
    std::vector<ValueTrace::Cell> Cells(Shown.size());
    for (const Moment &Each : Moments) {
      bool Matters = &Each == &Moments.back();
      for (auto [Id, Cell] : zip(Shown, Cells))
        if (auto Change = Each.Changes.find(Id); Change != Each.Changes.end()) {
          Matters |= Cell.Value != Change->second.Value;
          Cell = Change->second;
        }
      if (Matters)
        Table.Rows.push_back({Each.At.Block, Each.At.Instruction, Cells});
    }
    if (Table.Rows.size() > MostRows) {
      Table.Rows.erase(Table.Rows.begin(), Table.Rows.end() - MostRows);
      Table.Rows.front().Instruction = "(earlier instructions)";
    }
    return Table;
  }

  const flat::Function &InF, &F;
  const ValueGraph &Out;
  Prover &Proofs;
  const Judgement &Fault;
  StringRef Subject, Wanted;
  LocationId SubjectId = None;
  std::map<StepId, StepId> Equals;
  std::vector<std::vector<Byte>> Contents;
  std::vector<Moment> Moments;
  /// How many bytes of each location the path has put values in.
  std::map<LocationId, uint16_t> Widths;
};

} // namespace

Tracer::Result Tracer::trace(const MachineFunction &After,
                             const Judgement &Fault) const {
  if (!Input.Unsupported.empty() || Fault.Remarks.empty())
    return {};
  LiftedFunction Output =
      liftOutput(After, Input.Facts, Detail::Explained, LivenessFlags::Ignored);
  if (!Output.Unsupported.empty() || !Output.Frame.isCorrect())
    return {};
  ValueGraph In(Input.Flat), Out(Output.Flat);
  std::optional<BlockMatch> Match =
      matchBlocks(In, Out, PairExits::ByCondition);
  if (!Match)
    return {};
  // A load that has moved still deserves its name.
  auto NeverAlias = [](const ValueGraph &, StepId, StepId) { return false; };
  EffectOrder Order(In, Out, *Match, NeverAlias);
  Prover Proofs(In, Out, *Match, Order, Rewrites::OfAllocation);
  return Walk(In, Out, Proofs, Fault).run();
}

} // namespace rafuzz
