#include "oracles/threads/Sinking.h"

#include "oracles/values/ControlFlow.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <map>

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

/// By block, the number of edges that go back around it. A mask and not a head
/// tells the loops of a GPU apart, so several may share one.
static std::vector<unsigned> loopDepthsOf(const flat::Function &F) {
  ControlFlow Flow(F);
  std::vector<unsigned> Depths(F.Blocks.size());
  for (BlockId Head : seq<BlockId>(F.Blocks.size()))
    for (BlockId Latch : Flow.predecessors(Head)) {
      if (Latch != Head && !Flow.strictlyDominates(Head, Latch))
        continue;
      BitVector IsInside(F.Blocks.size());
      IsInside.set(Head);
      for (SmallVector<BlockId> Work = {Latch}; !Work.empty();)
        if (BlockId Next = Work.pop_back_val(); !IsInside[Next]) {
          IsInside.set(Next);
          append_range(Work, Flow.predecessors(Next));
        }
      for (BlockId Each : IsInside.set_bits())
        ++Depths[Each];
    }
  return Depths;
}

namespace {
struct Occurrences {
  unsigned Count = 0, SumOfDepths = 0;
};
} // namespace

/// By shape.
static std::map<uint64_t, Occurrences> computationsOf(const flat::Function &F) {
  auto IsOwn = [&](const ByteSource &Read) {
    return Read.Kind == ByteSource::Contents &&
           F.Locations[Read.From.Location].IsPerThread;
  };
  std::map<uint64_t, Occurrences> All;
  for (auto [B, Depth] : zip(F.Blocks, loopDepthsOf(F)))
    for (const Step &Each : B.Steps.in(F.Steps))
      if (Each.Kind == Effect::Pure && Each.Forms.Size && !Each.Loads &&
          any_of(Each.Reads.in(F.Sources), IsOwn)) {
        Occurrences &Own = All[F.Forms[Each.Forms.Begin].Shape];
        ++Own.Count;
        Own.SumOfDepths += Depth;
      }
  return All;
}

bool sinksOutOfNestedLoops(const flat::Function &In,
                           const flat::Function &Out) {
  std::map<uint64_t, Occurrences> After = computationsOf(Out);
  return any_of(computationsOf(In), [&](const auto &Before) {
    const Occurrences &Now = After[Before.first];
    return Now.Count >= Before.second.Count &&
           Now.SumOfDepths + 2 <= Before.second.SumOfDepths;
  });
}

} // namespace rafuzz
