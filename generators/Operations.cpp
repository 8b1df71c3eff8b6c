// The part of the builder that chooses operations and their operands.

#include "generators/Builder.h"

using namespace llvm;

namespace rafuzz::gen {

bool Builder::isFamilyOn(const Family &Each) const {
  return Dice(Mix.FamilySeed << 16 | Each.Id).percent(50);
}

bool Builder::avoids(const Operation &Op) const {
  return !Avoided.empty() &&
         is_contained(Avoided, TII.getName(Op.Desc->getOpcode()));
}

const Operation &Builder::pickOneOf(ArrayRef<const Operation *> Choices) {
  size_t Index = Roll.below(Choices.size());
  for (size_t Left = Choices.size(); Left && avoids(*Choices[Index]); --Left)
    Index = (Index + 1) % Choices.size();
  return *Choices[Index];
}

const Operation *Builder::pickOperation(const Type &Ty) {
  if (Ty.Families.empty())
    return nullptr;
  SmallVector<unsigned, 64> Weights;
  for (const Family &Each : Ty.Families)
    Weights.push_back(Each.Weight * (isFamilyOn(Each) ? 32 : 1));
  size_t Drawn = Roll.weighted(Weights);
  const Operation *Op = &pickOneOf(Ty.Families[Drawn].Members);
  for (size_t Step = 1; avoids(*Op) && Step < Ty.Families.size(); ++Step)
    Op = &pickOneOf(Ty.Families[(Drawn + Step) % Ty.Families.size()].Members);
  return Op;
}

void Builder::needFlags() {
  if (FlagsSetter)
    return;
  Variable *Var = pickVariable(
      [](Variable &V) { return V.isDefined() && !V.Ty->FlagSetters.empty(); });
  const Type &Ty =
      Var ? *Var->Ty : *find_if(Known.types(), [](const Type &Each) {
        return !Each.FlagSetters.empty();
      });
  const Operation &Op = pickOneOf(Ty.FlagSetters);
  perform(Op, std::nullopt,
          Op.Defs.empty() ? std::nullopt : std::optional(temporary(Ty)));
}

Address Builder::pickAddress(const Operation &Op) {
  if (!Op.MemoryBytes)
    return {};
  bool IsScratch = Op.Desc->mayStore() || Roll.percent(50);
  return pickAddress(IsScratch ? convention::Scratch : convention::Inputs,
                     Op.MemoryBytes);
}

void Builder::perform(const Operation &Op, std::optional<Place> Result,
                      std::optional<Ref> Temporary) {
  if (Op.ReadsFlags)
    needFlags();

  // Reading the old value keeps it observable, and makes loops carry values.
  bool ReadsResult = Result && !(Result->bytes() & ~Result->Var->Defined) &&
                     Roll.percent(Result->Var->IsUnread ? 90 : 40);
  SmallVector<Ref, 4> Uses;
  for (const Slot &Use : Op.Uses) {
    if (Use.Kind != Slot::Value)
      continue;
    bool IsOld = ReadsResult && Use.Ty == &Result->type();
    ReadsResult &= !IsOld;
    Uses.push_back(IsOld ? read(*Result) : input(*Use.Ty));
  }
  if (Uses.size() > 1 && Uses[0].Ty == Uses[1].Ty && Roll.percent(30))
    std::swap(Uses[0], Uses[1]);

  SmallVector<Ref, 2> FixedInputs;
  for (const Slot &Fixed : Op.FixedUses)
    FixedInputs.push_back(input(*Fixed.Ty));
  if (!Op.FixedUses.empty() || !Op.FixedDefs.empty()) {
    // A narrow class might have no register left beside the fixed ones.
    for (Ref &Use : Uses)
      if (MRI.getRegClass(Use.Reg)->getNumRegs() <= 4) {
        Ref Wide = temporary(*Use.Ty);
        copy(Wide, std::exchange(Use, Wide));
      }
  }
  for (auto [Fixed, Value] : zip(Op.FixedUses, FixedInputs))
    copy({Fixed.Reg}, Value);

  SmallVector<Ref, 2> Defs;
  for (const Slot &Def : Op.Defs) {
    if (Defs.empty() && (Temporary || Result))
      Defs.push_back(Temporary ? *Temporary : write(*Result));
    else
      Defs.push_back(output(*Def.Ty));
  }
  MachineInstr *MI = emit(Op, Defs, Uses, pickAddress(Op));

  for (const Slot &Fixed : Op.FixedDefs) {
    if (Roll.percent(25)) {
      MI->findRegisterDefOperand(Fixed.Reg, nullptr)->setIsDead();
      continue;
    }
    Defs.push_back(output(*Fixed.Ty));
    copy(Defs.back(), {Fixed.Reg});
  }
  for (Ref Def : drop_begin(Defs, Temporary.has_value()))
    keep(Def);
}

} // namespace rafuzz::gen
