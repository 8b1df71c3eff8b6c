#include "generators/Updates.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

bool isUpdatable(Variable &Var) {
  return !Var.IsReadOnly && Var.isDefined() && !Var.Ty->Binary.empty();
}

void update(Builder &B, Variable &Var, Ref Operand) {
  Ref Inputs[] = {B.read({&Var}), Operand};
  B.emit(B.pickOneOf(Var.Ty->Binary), B.write({&Var}), Inputs);
}

void assignWhole(Builder &B, Variable &To, Variable &From) {
  Ref Value = B.read({&From});
  B.copy(B.write({&To}), Value);
}

const Operation *pickAmong(Builder &B, const Type &Ty,
                           function_ref<bool(const Operation &)> Accept) {
  SmallVector<const Operation *, 32> Accepted;
  for (const Family &Each : Ty.Families)
    for (const Operation *Op : Each.Members)
      if (Accept(*Op))
        Accepted.push_back(Op);
  return Accepted.empty() ? nullptr : &B.pickOneOf(Accepted);
}

bool isComparison(const Operation &Op) {
  return (Op.Traits & SetsFlags) && !Op.ReadsFlags && Op.Defs.empty() &&
         !Op.MemoryBytes && Op.FixedUses.empty() && Op.FixedDefs.empty();
}

} // namespace

void addWriteBack(Builder &B) {
  Variable *First = B.pickVariable(isUpdatable);
  Variable *Second = B.pickVariable([&](Variable &V) {
    return isUpdatable(V) && &V != First && V.Ty == First->Ty;
  });
  if (!Second)
    return;
  update(B, *First, B.read({Second}));
  assignWhole(B, *Second, *First);
}

void addTestOfOldValue(Builder &B) {
  Variable *Var = B.pickVariable(isUpdatable);
  if (!Var)
    return;
  const Type &Ty = *Var->Ty;
  Ref Old = B.temporary(Ty, Var->Class);
  B.Renamings.push_back(B.copy(Old, B.read({Var})));
  update(B, *Var, B.input(Ty));

  const Operation *Test = pickAmong(B, Ty, isComparison);
  const Operation *Choice = pickAmong(B, Ty, [](const Operation &Op) {
    return Op.ReadsFlags && !Op.Defs.empty();
  });
  if (!Test || !Choice)
    return B.observe(Old);
  SmallVector<Ref, 2> Compared;
  for (const Slot &Use : Test->Uses)
    if (Use.Kind == Slot::Value)
      Compared.push_back(Compared.empty() ? Old : B.input(*Use.Ty));
  B.emit(*Test, {}, Compared);
  B.perform(*Choice);
}

void addBackup(Builder &B) {
  Variable *Var = B.pickVariable(isUpdatable);
  if (!Var)
    return;
  auto Saved = find_if(B.Variables, [&](Variable &V) {
    return !V.IsReadOnly && V.Ty == Var->Ty;
  });
  if (&*Saved == Var)
    return;
  if (Saved->isDefined() && B.Roll.percent(50))
    return assignWhole(B, *Var, *Saved);
  assignWhole(B, *Saved, *Var);
  update(B, *Var, B.input(*Var->Ty));
}

} // namespace rafuzz::gen
