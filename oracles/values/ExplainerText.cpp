// The remarks of a wrong value.

#include "oracles/values/Explainer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

static constexpr size_t MostRemarks = 6;
static constexpr size_t MostBlocksShown = 12;

std::string Explainer::nameOfResult(StepId InStep, const Value &Made,
                                    Piece Bytes) const {
  const flat::Function &F = In.function();
  for (const Result &Each : F.Steps[InStep].Results.in(F.Results))
    if (Each.Role == Made.Detail && Each.Offset <= Bytes.Offset &&
        Bytes.Offset < Each.Offset + Each.To.Size &&
        F.Locations[Each.To.Location].Kind != Location::Scratch) {
      unsigned Within = Bytes.Offset - Each.Offset;
      return F.nameOf(Each.To.slice(
          Within, std::min<unsigned>(Bytes.Size, Each.To.Size - Within)));
    }
  return formatv("the result of `{0}`", F.remarkAt(InStep, "").Instruction);
}

static std::string describeAddress(const FrameAddress &Address) {
  auto From = [](int64_t Offset, const Twine &Base) {
    return formatv("the address {0} {1} {2}", Base.str(),
                   Offset < 0 ? '-' : '+', std::abs(Offset))
        .str();
  };
  if (!Address.Point)
    return From(Address.FromStackPointer.value_or(0), "SP");
  auto [Base, Number, Offset, Alignment, AlignedOffset] = *Address.Point;
  return From(Offset,
              Base == FrameBase::Object      ? "stack object " + utostr(Number)
              : Base == FrameBase::Entry     ? "(SP at entry)"
              : Base == FrameBase::Realigned ? "(SP at entry, realigned)"
                                             : "(SP after an alloca)");
}

std::string Explainer::describeHeld(Piece Held) {
  const Value &What = Out.value(Held.Id);
  const flat::Function &F = Out.function();
  switch (What.Kind) {
  case Value::Undefined:
    return "no defined value";
  case Value::Constant:
    return formatv(
        "the constant {0:x}",
        rotr(What.Detail, 8 * Held.Offset) &
            maskTrailingOnes<uint64_t>(8 * std::min<unsigned>(Held.Size, 8)));
  case Value::Entry:
    return F.nameOf({What.Origin, Held.Offset, Held.Size}) + " from the caller";
  case Value::Address:
    return describeAddress(F.Frame.All[What.Detail]);
  case Value::Merge:
    return formatv("what {0} held on entering bb.{1}",
                   F.nameOf({What.Origin, Held.Offset, Held.Size}),
                   F.Blocks[What.Anchor].Number);
  case Value::Result:
    // Only a virtual register's name stands for one value.
    if (StepId InStep = inputEqualTo(What.Origin); InStep != None)
      if (std::string Name = nameOfResult(InStep, What, Held); Name[0] == '%')
        return Name;
    return formatv("the result of `{0}`",
                   F.remarkAt(What.Origin, "").Instruction);
  }
  return "";
}

/// Extends a path, given last block first, back to \p From by a shortest way.
static void prependPath(const ControlFlow &Flow, size_t Blocks, BlockId From,
                        SmallVectorImpl<BlockId> &Reversed) {
  BlockId To = Reversed.back();
  std::vector<BlockId> Toward(Blocks, None), Queue = {To};
  for (size_t Next = 0;
       Next < Queue.size() && Toward[From] == None && From != To; ++Next)
    for (BlockId B : Flow.predecessors(Queue[Next]))
      if (Toward[B] == None && B != To) {
        Toward[B] = Queue[Next];
        Queue.push_back(B);
      }
  size_t End = Reversed.size();
  for (BlockId B = From; B != To && B != None; B = Toward[B])
    Reversed.push_back(B);
  std::reverse(Reversed.begin() + End, Reversed.end());
}

std::vector<int> Explainer::pathTo(const Failure &At) const {
  const flat::Function &F = Out.function();
  SmallVector<BlockId> Reversed = {Out.blockOf(At.OutStep)};
  for (const Requirement &Each : At.Chain)
    if (Each.Join != None) {
      prependPath(Out.controlFlow(), F.Blocks.size(), Each.Join, Reversed);
      Reversed.push_back(Each.Predecessor);
    }
  prependPath(Out.controlFlow(), F.Blocks.size(), 0, Reversed);

  std::vector<int> Numbers;
  for (BlockId B : reverse(Reversed))
    if (F.Blocks[B].BeginsMachineBlock)
      Numbers.push_back(F.Blocks[B].Number);
  return Numbers;
}

static std::string pathText(ArrayRef<int> Path) {
  std::string Text = Path.size() > MostBlocksShown ? "... > " : "";
  ListSeparator Arrow(" > ");
  for (int Number : Path.take_back(MostBlocksShown))
    Text += formatv("{0}bb.{1}", StringRef(Arrow), Number);
  return Text;
}

/// The step that wrote what the move \p Writer then copied, or None.
static StepId earlierWriter(const ValueGraph &G, StepId Writer, Piece Held) {
  PoolRange Transfers = G.function().Steps[Writer].Transfers;
  for (uint32_t Index = Transfers.Begin;
       Index < Transfers.Begin + Transfers.Size; ++Index)
    for (const Piece &Each : G.transferred(Index))
      if (Each.Id == Held.Id && Each.Writer != None &&
          Each.Offset <= Held.Offset && Held.Offset < Each.Offset + Each.Size)
        return Each.Writer;
  return None;
}

static bool readsUnwrittenSlot(const ValueGraph &G, StepId Reload) {
  const flat::Function &F = G.function();
  PoolRange Transfers = F.Steps[Reload].Transfers;
  return any_of(
      seq(Transfers.Begin, Transfers.Begin + Transfers.Size),
      [&](uint32_t Index) {
        const ByteSource &From = F.Transfers[Index].From;
        return From.Kind == ByteSource::Contents &&
               F.Locations[From.From.Location].Kind == Location::Slot &&
               all_of(G.transferred(Index), [](const Piece &Each) {
                 return Each.Id == UndefinedValue && Each.Writer == None;
               });
      });
}

void Explainer::addWriters(const Failure &At, Judgement &Found) const {
  const flat::Function &F = Out.function();
  SmallVector<StepId> Writers;
  for (const Requirement &Each : At.Chain)
    for (StepId Id = Each.Out.Writer;
         Id != None && Writers.size() + 1 < MostRemarks;
         Id = earlierWriter(Out, Id, Each.Out))
      if (F.Steps[Id].Instruction != None && none_of(Writers, [&](StepId Seen) {
            return F.Steps[Seen].Instruction == F.Steps[Id].Instruction;
          }))
        Writers.push_back(Id);

  std::string OnPath = "on the path " + pathText(Found.Path);
  if (Writers.empty())
    Found.Remarks.push_back({"", "", "", "nothing writes it " + OnPath});
  for (auto [Index, Id] : enumerate(Writers))
    Found.Remarks.push_back(F.remarkAt(Id, Index == 0
                                               ? "overwritten here, " + OnPath
                                               : "with what was written here"));
  if (!Writers.empty() && At.Chain.back().Out.Id == UndefinedValue &&
      readsUnwrittenSlot(Out, Writers.back()))
    Found.Remarks.push_back(
        {"", "", "",
         "nothing writes that slot before, so a spill may be missing"});
}

Judgement Explainer::wrongValue(const Failure &At) {
  const Requirement &Use = At.Chain.front();
  Piece Wanted = At.Chain.back().In, Held = At.Chain.back().Out;
  unsigned Offset = Use.Offset;
  for (const Requirement &Each : drop_begin(At.Chain))
    Offset += Each.Offset;

  Range Read = In.bytesOf(*Use.InOperand, Offset, Wanted.Size);
  std::string Expected = In.function().nameOf(Read);
  bool IsNamed =
      Read.Location != None &&
      In.function().Locations[Read.Location].Kind == Location::Virtual;
  const Value &What = In.value(Wanted.Id);
  if (!IsNamed && What.Kind == Value::Entry)
    Expected = In.function().nameOf({What.Origin, Wanted.Offset, Wanted.Size}) +
               " from the caller";
  else if (!IsNamed && What.Kind == Value::Address)
    Expected = describeAddress(In.function().Frame.All[What.Detail]);
  else if (!IsNamed && What.Kind != Value::Result)
    Expected = "the input's " + Expected;
  std::string Root = What.Kind == Value::Result
                         ? nameOfResult(What.Origin, What, Wanted)
                         : Expected;
  if (Root != Expected)
    Expected = IsNamed ? Expected + " (" + Root + ")" : Root;

  bool IsRead = Use.OutOperand && Offset < Use.OutOperand->Size;
  std::string Holder = IsRead ? Out.function().nameOf(Out.bytesOf(
                                    *Use.OutOperand, Offset, Held.Size))
                              : "";
  std::string Text = IsRead ? formatv("{0} should hold {1} and holds {2}",
                                      Holder, Expected, describeHeld(Held))
                                  .str()
                            : "should read " + Expected + " and does not";
  Judgement Found{Verdict::Wrong,
                  In.function().Steps[At.InStep].Means == Meaning::Leaving
                      ? NotRestored
                      : WrongValue,
                  {Out.function().remarkAt(At.OutStep, Text)}};
  Found.IsPartial = Offset != 0;
  if (IsRead)
    std::tie(Found.Holder, Found.Wanted) = std::tie(Holder, Root);
  Found.Path = pathTo(At);
  addWriters(At, Found);
  return Found;
}

} // namespace rafuzz
