#include "generators/StackObjects.h"

#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;

namespace rafuzz::gen {

const Type &pickStorableType(Builder &B) {
  Variable *Var = B.pickVariable([](Variable &V) { return !V.Ty->IsScalable; });
  return Var ? *Var->Ty : B.Known.word();
}

void fillStackObject(Builder &B, const Type &Ty, const Address &Where) {
  B.store(B.input(Ty), Where);
  B.StackObjects.push_back({Where, &Ty, B.Block});
}

void readStackObject(Builder &B, const Type &Ty, const Address &Where) {
  Ref Loaded = B.output(Ty);
  B.load(Loaded, Where);
  B.keep(Loaded);
}

// An object's contents, and a register with its address, are sure to be defined
// only in the block that created it, or anywhere if that is the entry.
void addStackAccess(Builder &B) {
  if (!B.StackObjects.empty() && B.Roll.percent(80)) {
    auto [Where, Ty, Origin] = B.Roll.pick(B.StackObjects);
    bool IsDefined = Origin == B.Block || Origin->isEntryBlock();
    if (IsDefined && B.Roll.percent(70))
      readStackObject(B, *Ty, Where);
    else if (IsDefined || !Where.Base)
      B.store(B.input(*Ty), Where);
    return;
  }
  const Type &Ty = pickStorableType(B);
  int Index = B.MF.getFrameInfo().CreateStackObject(
      Ty.Bytes, Align(PowerOf2Ceil(Ty.Bytes)), /*isSpillSlot=*/false);
  fillStackObject(B, Ty, {0, Ty.Bytes, Index});
}

} // namespace rafuzz::gen
