#include "generators/Ingredients.h"
#include "generators/Calls.h"
#include "generators/DebugValues.h"
#include "generators/InlineAsm.h"
#include "generators/Selections.h"
#include "generators/StackObjects.h"
#include "generators/Updates.h"
#include "support/LLVMVersion.h"
#include "support/dialect/Dialect.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

bool isMutable(const Variable &Var) { return !Var.IsReadOnly; }

/// A variable whose value may be lost, if need be after storing it.
Variable *pickOverwritable(Builder &B, function_ref<bool(Variable &)> Accept) {
  if (Variable *Var = B.pickVariable([&](Variable &V) {
        return isMutable(V) && !V.IsUnread && Accept(V);
      }))
    return Var;
  Variable *Var =
      B.pickVariable([&](Variable &V) { return isMutable(V) && Accept(V); });
  if (Var && B.Roll.percent(75))
    observeVariable(B, *Var);
  return Var;
}

bool any(Variable &) { return true; }

void addOperation(Builder &B) {
  std::optional<Place> Result;
  if (Variable *Var = B.pickVariable(isMutable))
    Result = B.pickWritablePart(*Var);
  const Operation *Op =
      B.pickOperation(Result ? Result->type() : B.Known.word());
  if (Op)
    B.perform(*Op, Op->Defs.empty() ? std::nullopt : Result);
}

void addConstant(Builder &B) {
  Variable *Var = pickOverwritable(B, any);
  if (!Var)
    return;
  Place To = B.pickWritablePart(*Var);
  if (!To.type().Constants.empty())
    B.perform(B.pickOneOf(To.type().Constants), To);
}

void addCopy(Builder &B) {
  Variable *Var = pickOverwritable(B, any);
  if (!Var)
    return;
  Place To = B.pickWritablePart(*Var);
  Ref From = B.input(To.type());
  bool IsIdentity =
      From.Reg == Var->Reg && From.Sub == (To.Piece ? To.Piece->Index : 0);
  if (!IsIdentity || B.Roll.percent(2))
    B.copy(B.write(To), From);
}

/// A copy of a whole variable, whichever of its bytes are defined.
void addWholeCopy(Builder &B) {
  Variable *To = pickOverwritable(B, any);
  Variable *From = B.pickVariable(
      [&](Variable &V) { return To && &V != To && V.Ty == To->Ty; });
  if (!From)
    return;
  Ref Value = B.read({From});
  MachineInstr *Copy = B.copy(B.write({To}), Value);
  To->Defined = From->Defined;
  // A PHI then reads a value that its predecessor does not define.
  if (B.Roll.percent(50))
    B.Renamings.push_back(Copy);
}

/// In a loop this becomes a cycle of PHIs.
void addRotation(Builder &B) {
  SmallVector<Variable *, 4> Cycle;
  for (unsigned Count = B.Roll.between(2, 4); Count; --Count)
    if (Variable *Var = B.pickVariable([&](Variable &V) {
          return isMutable(V) && !is_contained(Cycle, &V) &&
                 (Cycle.empty() || V.Ty == Cycle.front()->Ty);
        }))
      Cycle.push_back(Var);
  if (Cycle.size() < 2)
    return;
  Ref Saved = B.temporary(*Cycle.front()->Ty, Cycle.front()->Class);
  ByteMask SavedBytes = Cycle.front()->Defined;
  B.Renamings.push_back(B.copy(Saved, B.read({Cycle.front()})));
  for (auto [To, From] : zip(Cycle, drop_begin(Cycle))) {
    Ref Value = B.read({From});
    B.Renamings.push_back(B.copy(B.write({To}), Value));
    To->Defined = From->Defined;
  }
  B.Renamings.push_back(B.copy(B.write({Cycle.back()}), Saved));
  Cycle.back()->Defined = SavedBytes;
}

void addLoad(Builder &B) {
  Variable *Var = pickOverwritable(B, any);
  if (!Var)
    return;
  Place To = B.pickWritablePart(*Var);
  auto From = B.Roll.percent(50) ? convention::Scratch : convention::Inputs;
  B.load(B.write(To), B.pickAddress(From, To.type().Bytes));
}

void addStore(Builder &B) {
  Variable *Var = B.pickVariable(any);
  if (!Var)
    return;
  const Type &Ty = Var->Ty->Parts.empty() || B.Roll.percent(50)
                       ? *Var->Ty
                       : *B.Roll.pick(Var->Ty->Parts).Ty;
  Ref Value = B.input(Ty);
  if (B.Roll.percent(40))
    B.store(Value, B.pickAddress(convention::Scratch, Ty.Bytes));
  else
    B.observe(Value);
}

void addObservation(Builder &B) {
  if (Variable *Var = B.pickVariable([](Variable &V) { return V.WasWritten; }))
    observeVariable(B, *Var);
}

/// Ends a live range, which leaves a hole until the variable is written again.
void addRetirement(Builder &B) {
  if (Variable *Var = B.pickVariable(isMutable)) {
    observeVariable(B, *Var);
    Var->Defined = 0;
  }
}

void addUndefinition(Builder &B) {
  Variable *Var = pickOverwritable(B, any);
  if (!Var)
    return;
  Place To = B.Roll.percent(30) ? B.pickWritablePart(*Var) : Place{Var};
  B.undefine(B.write(To));
  Var->Defined &= ~To.bytes();
  Var->IsUnread = false;
}

/// Builds a tuple from single values, often from another tuple's members.
void addTuple(Builder &B) {
  Variable *Var =
      pickOverwritable(B, [](Variable &V) { return !V.Ty->Members.empty(); });
  if (!Var)
    return;
  Variable *Source =
      B.pickVariable([&](Variable &V) { return V.Ty == Var->Ty; });
  bool IsShuffle = B.Roll.percent(50);
  bool HasHoles = B.Roll.percent(35);
  SmallVector<std::pair<const Part *, Ref>, 4> Members;
  ByteMask Defined = 0;
  bool ReadsItself = false;
  for (const Part &Member : Var->Ty->Members) {
    if (HasHoles && !Members.empty() && B.Roll.percent(40))
      continue;
    Place From{Source,
               B.Roll.percent(40) ? &Member : &B.Roll.pick(Var->Ty->Members)};
    Ref Value = IsShuffle && !(From.bytes() & ~Source->Defined)
                    ? B.read(From)
                    : B.input(*Member.Ty);
    ReadsItself |= Value.Reg == Var->Reg;
    Members.emplace_back(&Member, Value);
    Defined |= Member.Bytes;
  }

  Ref To = B.write({Var});
  Var->Defined = Defined;
  if (B.Mix.IsSSA) {
    MachineInstrBuilder MI = B.append(TargetOpcode::REG_SEQUENCE).add(To.def());
    for (auto [Member, Value] : Members)
      MI.add(Value.use()).addImm(Member->Index);
    return;
  }
  Ref Whole = ReadsItself ? B.temporary(*Var->Ty, Var->Class) : To;
  bool IsFirst = true;
  for (auto [Member, Value] : Members)
    B.copy(
        {Whole.Reg, Member->Ty, Member->Index, std::exchange(IsFirst, false)},
        Value);
  if (ReadsItself)
    B.copy(To, Whole);
}

/// A low part of \p Var whose definition destroys the rest.
const Part *lowPart(const Variable &Var, unsigned Start) {
  for (unsigned Tried = 0, Count = Var.Ty->Parts.size(); Tried < Count;
       ++Tried) {
    unsigned Index = (Start + Tried) % Count;
    const Part &Piece = Var.Ty->Parts[Index];
    if (!Piece.IsWritable && (Piece.Bytes & 1) && (Var.PartMask >> Index & 1) &&
        Var.Ty->Members.empty())
      return &Piece;
  }
  return nullptr;
}

void addZeroExtension(Builder &B) {
  unsigned Start = B.Roll.below(8);
  Variable *Var = pickOverwritable(B, [&](Variable &V) {
    const Part *Low = lowPart(V, Start);
    return Low && !Low->Ty->Zeroing.empty();
  });
  if (!Var)
    return;
  const Part &Low = *lowPart(*Var, Start);
  const Operation &Op = B.pickOneOf(Low.Ty->Zeroing);
  // The result must be written by the operation itself, and not by a copy.
  Ref Narrow = B.temporary(*Low.Ty, Op.Defs.front().Class);
  B.perform(Op, std::nullopt, Narrow);
  compat::beforeSubregToRegSource(
      B.append(TargetOpcode::SUBREG_TO_REG).add(B.write({Var}).def()))
      .add(Narrow.use())
      .addImm(Low.Index);
}

/// Leaves the upper bytes undefined.
void addAnyExtension(Builder &B) {
  unsigned Start = B.Roll.below(8);
  Variable *Var =
      pickOverwritable(B, [&](Variable &V) { return lowPart(V, Start); });
  if (!Var)
    return;
  Place To{Var, lowPart(*Var, Start)};
  Ref From = B.input(To.type());
  if (From.Reg != Var->Reg)
    B.copy(B.write(To), From);
}

/// `XOR undef %x, undef %x` is zero.
void addCancellation(Builder &B) {
  if (B.Mix.IsSSA && (!compat::AllowsSharedTiedUndef ||
                      is_contained(B.Avoided, SharedTiedUndef)))
    return;
  Variable *Var = pickOverwritable(
      B, [](Variable &V) { return !V.Ty->Cancelling.empty(); });
  if (!Var)
    return;
  const Operation &Op = B.pickOneOf(Var->Ty->Cancelling);
  Ref Zero = B.temporary(*Var->Ty, Op.Defs.front().Class);
  Ref Any = B.Mix.IsSSA ? B.temporary(*Var->Ty, Op.Defs.front().Class) : Zero;
  Any.IsUndef = true;
  B.emit(Op, Zero, {Any, Any});
  B.copy(B.write({Var}), Zero);
}

void addDeadCode(Builder &B) {
  Variable *Var = B.pickVariable(any);
  if (!Var)
    return;
  const Operation *Op = B.pickOperation(*Var->Ty);
  Ref Unused = B.temporary(*Var->Ty);
  if (Op && !Op->Defs.empty() && B.Roll.percent(50))
    B.perform(*Op, std::nullopt, Unused);
  else
    B.copy(Unused, B.input(*Var->Ty));
}

} // namespace

void observeVariable(Builder &B, Variable &Var) {
  if (Var.isDefined()) {
    B.observe(B.read({&Var}));
    return;
  }
  if (B.Mix.StoresUndefined && Var.WasWritten) {
    B.store(B.read({&Var}),
            B.pickAddress(convention::MaybeUndefined, Var.Ty->Bytes));
    return;
  }
  ByteMask Left = Var.Defined;
  for (auto [Index, Piece] : enumerate(Var.Ty->Parts)) {
    if ((Piece.Bytes & ~Left) || !(Var.PartMask >> Index & 1))
      continue;
    B.observe(B.read({&Var, &Piece}));
    Left &= ~Piece.Bytes;
  }
}

std::vector<Ingredient> sharedIngredients(const Description &Target) {
  std::vector<Ingredient> All = {
      {"operation", 100, 24, addOperation},
      {"constant", 50, 3, addConstant},
      {"copy", 70, 6, addCopy},
      {"whole copy", 50, 4, addWholeCopy},
      {"rotation", 50, 3, addRotation},
      {"load", 50, 3, addLoad},
      {"store", 60, 3, addStore},
      {"observation", 50, 3, addObservation},
      {"retirement", 30, 2, addRetirement},
      {"undefinition", 35, 3, addUndefinition},
      {"tuple", 60, 5, addTuple},
      {"zero extension", 35, 4, addZeroExtension},
      {"any extension", 20, 2, addAnyExtension},
      {"cancellation", 4, 2, addCancellation},
      {"dead code", 20, 2, addDeadCode},
      {"write-back", 30, 4, addWriteBack},
      {"debug value", 12, 10, addDebugValue},
      {"test of an old value", 25, 4, addTestOfOldValue},
      {"backup", 25, 6, addBackup},

  };
  if (const CallingConvention *Calls = Target.calls()) {
    All.push_back({"call", 50, 3, [Calls](Builder &B) { Calls->addCall(B); }});
    All.push_back({"stack object", 20, 4, addStackAccess});
  }
  if (const AsmDialect *Asm = Target.assembly())
    All.push_back({"inline assembly", 30, 3,
                   [Asm](Builder &B) { Asm->addStatement(B); }});
  return All;
}

std::vector<Ingredient> laterIngredients(const Catalog &Known) {
  if (!Known.Flags || none_of(Known.word().Families, [](const Family &Each) {
        return any_of(Each.Members,
                      [](const Operation *Op) { return Op->ReadsFlags; });
      }))
    return {};
  return {{"flags across blocks", 25, 2, [](Builder &B) {
             addFlagsAcrossBlocks(B, {addCopy, addRotation, addLoad, addStore});
           }}};
}

} // namespace rafuzz::gen
