// The part of the builder that chooses variables and addresses.

#include "generators/Builder.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

/// Some place of type \p Ty in \p Var that \p Accept takes.
template <typename Predicate>
std::optional<Place> findPlace(Variable &Var, const Type &Ty, unsigned Start,
                               Predicate Accept) {
  if (Var.Ty == &Ty)
    return Accept(Place{&Var}) ? std::optional(Place{&Var}) : std::nullopt;
  unsigned Count = Var.Ty->Parts.size();
  for (unsigned Tried = 0; Tried < Count; ++Tried) {
    unsigned Index = (Start + Tried) % Count;
    Place Found{&Var, &Var.Ty->Parts[Index]};
    if (Found.Piece->Ty == &Ty && (Var.PartMask >> Index & 1) && Accept(Found))
      return Found;
  }
  return std::nullopt;
}

} // namespace

/// The search starts at a random point on the ring of seeds, so adding or
/// removing a variable changes few other choices. The uneven gaps make some
/// variables hot and others cold.
Variable *Builder::pickVariable(function_ref<bool(Variable &)> Accept) {
  uint64_t Point = Roll.next();
  auto Start = partition_point(
      Variables, [&](const Variable &Var) { return Var.Seed < Point; });
  if (Mix.Focus && Roll.percent(80))
    Start = Variables.begin() +
            std::min<size_t>(Roll.below(Mix.Focus), Variables.size());
  for (auto Range : {make_range(Start, Variables.end()),
                     make_range(Variables.begin(), Start)})
    for (Variable &Var : Range)
      if (Accept(Var))
        return &Var;
  return nullptr;
}

Place Builder::pickWritablePart(Variable &Var) {
  if (Var.Ty->Parts.empty() || !Roll.percent(Var.Ty->Members.empty() ? 20 : 75))
    return {&Var};
  unsigned Index = Roll.below(Var.Ty->Parts.size());
  const Part &Piece = Var.Ty->Parts[Index];
  return {&Var,
          Piece.IsWritable && (Var.PartMask >> Index & 1) ? &Piece : nullptr};
}

std::optional<Place> Builder::pickReadable(const Type &Ty) {
  std::optional<Place> Found;
  unsigned Start = Roll.below(64);
  pickVariable([&](Variable &Var) {
    Found = findPlace(Var, Ty, Start,
                      [](Place P) { return !(P.bytes() & ~P.Var->Defined); });
    return Found.has_value();
  });
  return Found;
}

std::optional<Place> Builder::pickWritable(const Type &Ty) {
  std::optional<Place> Found;
  unsigned Start = Roll.below(64);
  pickVariable([&](Variable &Var) {
    if (!Var.IsReadOnly && !Var.IsUnread)
      Found = findPlace(Var, Ty, Start, [](Place P) {
        return !P.Piece || P.Piece->IsWritable;
      });
    return Found.has_value();
  });
  return Found;
}

Ref Builder::read(Place From) {
  From.Var->IsUnread = false;
  return {From.Var->Reg, &From.type(), From.Piece ? From.Piece->Index : 0};
}

Ref Builder::write(Place To) {
  Variable &Var = *To.Var;
  bool DropsRest =
      To.Piece && (!To.Piece->IsWritable || (!Var.Defined && Roll.percent(70)));
  Var.Defined = (DropsRest ? 0 : Var.Defined) | To.bytes();
  Var.WasWritten = true;
  Var.IsUnread = !To.Piece;
  return {Var.Reg, &To.type(), To.Piece ? To.Piece->Index : 0, DropsRest};
}

Ref Builder::input(const Type &Ty) {
  if (std::optional<Place> From = pickReadable(Ty))
    return read(*From);
  Ref Loaded = temporary(Ty);
  load(Loaded, pickAddress(convention::Inputs, Ty.Bytes));
  return Loaded;
}

Ref Builder::output(const Type &Ty) {
  std::optional<Place> To = pickWritable(Ty);
  return To ? write(*To) : temporary(Ty);
}

void Builder::keep(Ref Result) {
  if (!isVariable(Result.Reg) && Roll.percent(90))
    observe(Result);
}

void Builder::assign(Ref Value) {
  if (std::optional<Place> To = pickWritable(*Value.Ty))
    copy(write(*To), Value);
  else
    keep(Value);
}

bool Builder::isVariable(Register Reg) const {
  return Reg.isVirtual() && Reg.id() <= Fuel.Reg.id();
}

Ref Builder::temporary(const Type &Ty, RegClass Within) {
  RegClass Class = Ty.Classes.front();
  if (Within)
    Class = TRI.getCommonSubClass(Class, Within);
  // A type may have classes in two files of registers.
  return {MRI.createVirtualRegister(Class ? Class : Within), &Ty};
}

Address Builder::pickAddress(convention::Region Within, unsigned Bytes) {
  unsigned Stride = PowerOf2Ceil(Bytes);
  return {Within.Begin + Stride * Roll.below(Within.size() / Stride), Bytes};
}

void Builder::observe(Ref Value) {
  unsigned Stride = PowerOf2Ceil(Value.Ty->Bytes);
  unsigned Offset = alignTo(NextOutput, Stride) % convention::Outputs.size();
  NextOutput = Offset + Stride;
  store(Value, {convention::Outputs.Begin + Offset, Value.Ty->Bytes});
}

} // namespace rafuzz::gen
