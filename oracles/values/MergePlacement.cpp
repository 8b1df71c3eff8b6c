#include "oracles/values/MergePlacement.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {
namespace {

struct Usage {
  SmallVector<BlockId, 2> WrittenIn;
  /// The bytes from the first that the last of those blocks has written so far.
  unsigned Covered = 0;
  /// Read in some block before that block wrote it.
  bool IsExposed = false;
  /// Every such read lies below the first block that writes it.
  bool IsDominated = true;
};

class UsageScan {
public:
  UsageScan(const flat::Function &F, const ControlFlow &Flow)
      : Usages(F.Locations.size()), Flow(Flow) {
    for (BlockId B : Flow.order())
      for (const Step &Each : F.Blocks[B].Steps.in(F.Steps))
        scan(F, Each, B);
  }

  std::vector<Usage> Usages;

private:
  void scan(const flat::Function &F, const Step &S, BlockId B) {
    if (S.Identity != None)
      read(F.Sources[S.Identity], B);
    for (const Source &From : S.Reads.in(F.Sources))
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

  void read(const Source &From, BlockId B) {
    if (From.Kind != Source::Contents)
      return;
    Usage &Use = Usages[From.From.Location];
    if (!Use.WrittenIn.empty() && Use.WrittenIn.back() == B &&
        From.From.end() <= Use.Covered)
      return;
    Use.IsExposed = true;
    Use.IsDominated &= !Use.WrittenIn.empty() &&
                       Flow.strictlyDominates(Use.WrittenIn.front(), B);
  }

  void write(const Range &To, BlockId B) {
    Usage &Use = Usages[To.Location];
    if (Use.WrittenIn.empty() || Use.WrittenIn.back() != B) {
      Use.WrittenIn.push_back(B);
      Use.Covered = 0;
    }
    if (To.Offset <= Use.Covered)
      Use.Covered = std::max(Use.Covered, To.end());
  }

  const ControlFlow &Flow;
};

} // namespace

std::vector<SmallVector<LocationId, 0>> placeMerges(const flat::Function &F,
                                                    const ControlFlow &Flow) {
  std::vector<SmallVector<LocationId, 0>> Merges(F.Blocks.size());
  UsageScan Scan(F, Flow);
  for (auto [Id, Use] : enumerate(Scan.Usages)) {
    if (!Use.IsExposed || (Use.IsDominated && Use.WrittenIn.size() == 1))
      continue;
    auto &Work = Use.WrittenIn;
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
