// Bytes to LLVM IR that is hard on the register allocator.

#ifndef RAFUZZ_GENERATORS_IR_IRGENERATOR_H
#define RAFUZZ_GENERATORS_IR_IRGENERATOR_H

#include "generators/Generator.h"

namespace rafuzz {

/// Those over which the cases of a --target are spread. The likelier ones are
/// there more than once.
std::vector<TargetSpec> subtargetsOf(llvm::StringRef TargetName);

/// Whether a default campaign begins some cases of a --target as IR. On a GPU
/// one costs as much as dozens from MIR.
bool hasShareOfIR(llvm::StringRef TargetName);

struct FunctionBytes {
  std::string Name;
  llvm::ArrayRef<uint8_t> Bytes;
};

/// The text of a module, which uses only what \p For has. Any bytes give a
/// function that terminates and has no undefined behaviour, if it is called as
/// support/Convention.h says. An error is a fault of the generator.
llvm::Expected<std::string> generateIR(const TargetSpec &For,
                                       llvm::ArrayRef<FunctionBytes> Functions);

/// \p Text is a module with one function of a real program, which gets the name
/// of \p Mutant and is made harder to allocate.
llvm::Expected<std::string> mutateIR(const std::string &Text,
                                     const FunctionBytes &Mutant);

} // namespace rafuzz

#endif
