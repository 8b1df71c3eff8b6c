#include "oracles/values/MergePlacement.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {
namespace {

struct Usage {
  /// The first and the last block that write it.
  BlockId First = None, Last = None;
  /// The head of the list of all those blocks.
  uint32_t Writers = None;
  /// The bytes from the first that the last block has written so far.
  uint16_t Covered = 0;
  /// Read in some block before that block wrote it.
  bool IsExposed = false;
  /// Every such read lies below the first block that writes it.
  bool IsDominated = true;
};

struct Writer {
  BlockId Block;
  uint32_t Next;
};

class UsageScan {
public:
  UsageScan(const flat::Function &F, const ControlFlow &Flow)
      : Usages(F.Locations.size()), Flow(Flow) {
    Writers.reserve(F.Steps.size());
    for (BlockId B : Flow.order())
      for (const Step &Each : F.Blocks[B].Steps.in(F.Steps))
        scan(F, Each, B);
  }

  std::vector<Usage> Usages;
  std::vector<Writer> Writers;

private:
  void scan(const flat::Function &F, const Step &S, BlockId B) {
    for (const ByteSource &From : S.Identity.in(F.Sources))
      read(From, B);
    for (const ByteSource &From : S.Reads.in(F.Sources))
      read(From, B);
    for (const Transfer &Move : S.Transfers.in(F.Transfers))
      read(Move.From, B);
    for (const Range &To : S.Clobbers.in(F.Clobbers))
      write(To, B);
    for (const Transfer &Move : S.Transfers.in(F.Transfers))
      write(Move.To, B);
    for (const Result &Made : S.Results.in(F.Results))
      write(Made.To, B);
  }

  void read(const ByteSource &From, BlockId B) {
    if (From.Kind != ByteSource::Contents)
      return;
    Usage &Use = Usages[From.From.Location];
    if (Use.Last == B && From.From.end() <= Use.Covered)
      return;
    Use.IsExposed = true;
    Use.IsDominated = Use.IsDominated && Use.First != None &&
                      Flow.strictlyDominates(Use.First, B);
  }

  void write(const Range &To, BlockId B) {
    Usage &Use = Usages[To.Location];
    if (std::exchange(Use.Last, B) != B) {
      Use.First = Use.First == None ? B : Use.First;
      Writers.push_back({B, Use.Writers});
      Use.Writers = Writers.size() - 1;
      Use.Covered = 0;
    }
    if (To.Offset <= Use.Covered)
      Use.Covered = std::max<unsigned>(Use.Covered, To.end());
  }

  const ControlFlow &Flow;
};

} // namespace

std::vector<SmallVector<LocationId, 12>> placeMerges(const flat::Function &F,
                                                     const ControlFlow &Flow) {
  std::vector<SmallVector<LocationId, 12>> Merges(F.Blocks.size());
  if (all_of(Flow.order(), [&](BlockId B) { return Flow.frontier(B).empty(); }))
    return Merges;
  UsageScan Scan(F, Flow);
  SmallVector<BlockId, 32> Work;
  for (auto [Id, Use] : enumerate(Scan.Usages)) {
    if (!Use.IsExposed || (Use.IsDominated && Use.First == Use.Last))
      continue;
    for (uint32_t Link = Use.Writers; Link != None;
         Link = Scan.Writers[Link].Next)
      Work.push_back(Scan.Writers[Link].Block);
    while (!Work.empty())
      for (BlockId Join : Flow.frontier(Work.pop_back_val()))
        if (Merges[Join].empty() || Merges[Join].back() != Id) {
          Merges[Join].push_back(Id);
          Work.push_back(Join);
        }
  }
  return Merges;
}

} // namespace rafuzz
