// Prints a function with nothing in it that a reader could do without.

#ifndef RAFUZZ_HARNESS_REDUCE_TIDY_H
#define RAFUZZ_HARNESS_REDUCE_TIDY_H

#include "llvm/CodeGen/MachineModuleInfo.h"

namespace rafuzz {

/// What the text of a candidate leaves out.
struct Layout {
  bool HasIR = true;
  /// Top-level YAML fields.
  std::vector<std::string> Omitted;
};

/// Virtual registers are numbered without gaps: in their present order, or
/// without the field "registers" as they first appear.
std::string printTidily(const llvm::MachineFunction &MF,
                        const llvm::MachineModuleInfo &Info,
                        const Layout &Shape);

/// The fields that the functions in \p Text have and MIR does not require.
std::vector<std::string> optionalFields(llvm::StringRef Text);

/// Each reading of a module adds -mattr to the features that it has. The last
/// of a feature counts.
std::string withoutRepeats(llvm::StringRef Features);

} // namespace rafuzz

#endif
