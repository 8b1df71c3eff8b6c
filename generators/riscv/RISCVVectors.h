#ifndef RAFUZZ_GENERATORS_RISCV_RISCVVECTORS_H
#define RAFUZZ_GENERATORS_RISCV_RISCVVECTORS_H

#include "generators/Builder.h"

namespace rafuzz::gen {

/// Gives the vector operation \p MI a length, a width and a policy under which
/// all of its result is defined, and puts its mask in `v0`.
void configureVectorOperation(Builder &B, llvm::MachineInstr &MI);

} // namespace rafuzz::gen

#endif
