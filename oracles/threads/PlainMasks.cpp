#include "oracles/threads/PlainMasks.h"

#include "oracles/threads/Lanes.h"
#include "oracles/values/Sums.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

/// The bit that all of an operand has, if it is such a constant.
static std::optional<bool> plainBit(const ValueGraph &G, const Operand &Read) {
  if (Read.Size > sizeof(uint64_t))
    return std::nullopt;
  std::optional<uint64_t> Number = constantOf(G, G.pieces(Read));
  if (Number == 0U || Number == maskTrailingOnes<uint64_t>(8 * Read.Size))
    return Number != 0U;
  return std::nullopt;
}

static bool foldBitwise(const ValueGraph &G, StepId Id, flat::Function &Into) {
  const flat::Function &F = G.function();
  const Step &S = F.Steps[Id];
  for (unsigned Plain : {0, 1}) {
    std::optional<bool> Bit = plainBit(G, G.operands(Id)[Plain]);
    auto ResultFor = [&](bool Other) {
      return bool(S.Addend >> (Plain ? 2 * Other + *Bit : 2 * *Bit + Other) &
                  1);
    };
    if (!Bit || (ResultFor(false) && !ResultFor(true)))
      continue;
    Step Move;
    Move.Instruction = S.Instruction;
    Move.Transfers = {uint32_t(Into.Transfers.size()), S.Results.Size};
    for (const Result &Made : S.Results.in(F.Results))
      Into.Transfers.push_back(
          {Made.To,
           ResultFor(false) == ResultFor(true)
               ? ByteSource::constant(ResultFor(true) ? ~0ULL : 0, Made.To.Size)
               : G.sourceOf(G.operands(Id)[!Plain], Made.Offset,
                            Made.To.Size)});
    Into.Steps[Id] = Move;
    return true;
  }
  return false;
}

/// The first block from \p Id on that does anything.
static BlockId pastEmptyBlocks(const flat::Function &F, BlockId Id) {
  for (size_t Left = F.Blocks.size();
       Left && Id != None && !F.Blocks[Id].Steps.Size &&
       F.Blocks[Id].Successors.size() == 1;
       --Left)
    Id = F.Blocks[Id].Successors.front();
  return Id;
}

static bool hasOneWay(const ValueGraph &G, StepId Branch) {
  const flat::Function &F = G.function();
  const Block &Own = F.Blocks[G.blockOf(Branch)];
  return Branch + 1 == Own.Steps.Begin + Own.Steps.Size && !Own.Exits.empty() &&
         pastEmptyBlocks(F, Own.Exits.back().Target) ==
             pastEmptyBlocks(F, Own.Default);
}

static bool foldBranch(const ValueGraph &G, StepId Id, flat::Function &Into) {
  const Operand &Tested = G.operands(Id).front();
  if (plainBit(G, Tested).value_or(true) && !hasOneWay(G, Id))
    return false;
  Into.Steps[Id].Reads = {uint32_t(Into.Sources.size()), 1};
  Into.Sources.push_back(ByteSource::constant(0, Tested.Size));
  return true;
}

bool foldPlainMasks(flat::Function &F) {
  bool HasChanged = false;
  for (auto [Wanted, Fold] : {std::pair(Meaning::Bitwise, &foldBitwise),
                              std::pair(Meaning::AnyBit, &foldBranch)}) {
    const flat::Function Before = F;
    ValueGraph G(Before);
    for (auto [Id, S] : enumerate(Before.Steps))
      if (S.Means == Wanted && !isSwitch(S) && G.blockOf(Id) != None)
        HasChanged |= Fold(G, Id, F);
  }
  return HasChanged;
}

} // namespace rafuzz
