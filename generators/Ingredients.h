// The steps that every target has.

#ifndef RAFUZZ_GENERATORS_INGREDIENTS_H
#define RAFUZZ_GENERATORS_INGREDIENTS_H

#include "generators/Builder.h"

namespace rafuzz::gen {

std::vector<Ingredient> sharedIngredients(const Description &Target);
/// Those that the first edition lacks.
std::vector<Ingredient> laterIngredients(const Catalog &Known);

/// Stores \p Var, or as much of it as may be stored.
void observeVariable(Builder &B, Variable &Var);

} // namespace rafuzz::gen

#endif
