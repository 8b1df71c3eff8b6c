// The steps of a function that take more than a template.

#ifndef RAFUZZ_GENERATORS_IR_STEPS_H
#define RAFUZZ_GENERATORS_IR_STEPS_H

#include "generators/ir/Writer.h"

namespace rafuzz::gen::ir {

/// What follows `call`, `invoke` or `callbr`. Its operands have been read.
struct Call {
  std::string Text;
  std::vector<std::string> Results;

  /// Adds the instruction, and gives the name of its value.
  std::string add(Writer &Out, llvm::StringRef Verb,
                  const llvm::Twine &Ways = "") const;
  /// Gives the results in \p Value to variables.
  void keep(Writer &Out, llvm::StringRef Value) const;
};

/// `void`, a type, or a structure of several.
std::string resultType(llvm::ArrayRef<std::string> Results);

/// With a \p Convention, it also has these \p Results.
Call planCall(Writer &Out, std::optional<llvm::StringRef> Convention = {},
              llvm::ArrayRef<std::string> Results = {});
/// Its text is empty. With \p Labels it is an `asm goto`, whose last input is
/// \p Choice: unless that is zero, it may jump.
Call planAssembly(Writer &Out, unsigned Labels = 0,
                  llvm::StringRef Choice = "");

void addCall(Writer &Out);
void addAssembly(Writer &Out);
/// Between two types that the variables have.
void addConversion(Writer &Out);
void addCopy(Writer &Out);
void addDynamicObject(Writer &Out);

} // namespace rafuzz::gen::ir

#endif
