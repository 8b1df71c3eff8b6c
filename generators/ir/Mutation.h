// Makes a function of a real program harder to allocate, and changes nothing
// that it does.

#ifndef RAFUZZ_GENERATORS_IR_MUTATION_H
#define RAFUZZ_GENERATORS_IR_MUTATION_H

#include "generators/Dice.h"
#include "generators/ir/Offers.h"

#include "llvm/IR/Function.h"

namespace rafuzz::gen::ir {

/// Adds clobbers, ties and long-lived values.
void mutate(llvm::Function &F, const Offers &Offered, Dice Roll);

} // namespace rafuzz::gen::ir

#endif
