#include "oracles/values/Origins.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace rafuzz {

SmallVector<Piece, 2> slice(ArrayRef<Piece> Whole, Piece Part) {
  SmallVector<Piece, 2> Found;
  forEachPiece(Whole, Part.Offset, Part.Size,
               [&](Piece Each, unsigned) { Found.push_back(Each); });
  return Found;
}

bool onEveryPath(
    const ValueGraph &G, ArrayRef<Piece> Bytes,
    function_ref<bool(ArrayRef<Piece>, ArrayRef<Piece> &Instead)> Holds) {
  SmallVector<SmallVector<Piece, 2>> Work = {to_vector<2>(Bytes)};
  SmallDenseSet<std::pair<ValueId, unsigned>> Seen;
  while (!Work.empty()) {
    SmallVector<Piece, 2> Next = Work.pop_back_val();
    const Value &What = G.value(Next.front().Id);
    if (ArrayRef<Piece> Instead; Next.size() > 1 || What.Kind != Value::Merge) {
      if (!Holds(Next, Instead))
        return false;
      if (!Instead.empty())
        Work.emplace_back(Instead);
    } else if (Seen.insert({Next.front().Id, Next.front().Offset}).second) {
      for (unsigned Edge :
           seq(G.controlFlow().predecessors(What.Anchor).size()))
        Work.push_back(slice(G.mergeInput(What, Edge), Next.front()));
    }
  }
  return true;
}

} // namespace rafuzz
