// A plan to a machine function.

#ifndef RAFUZZ_GENERATORS_FUNCTION_H
#define RAFUZZ_GENERATORS_FUNCTION_H

#include "generators/Plan.h"

namespace rafuzz::gen {

void buildFunction(const Plan &Outline, const Catalog &Known,
                   const Description &Target,
                   llvm::ArrayRef<std::string> Avoided,
                   llvm::MachineFunction &MF);

} // namespace rafuzz::gen

#endif
