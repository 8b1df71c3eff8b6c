// The functions that an outside llc printed at one stop, read back. One that
// cannot be read does not take the others with it.

#ifndef RAFUZZ_HARNESS_OUTSIDE_PRINTOUT_H
#define RAFUZZ_HARNESS_OUTSIDE_PRINTOUT_H

#include "support/MIRModule.h"
#include "support/MIRText.h"
#include "support/dialect/IRSyntax.h"

#include "llvm/ADT/StringSet.h"

namespace rafuzz {

class Printout {
public:
  /// \p Kept is how much debug information to read. Nothing means all of it.
  Printout(const compat::CodeGenTargetMachine &Machine,
           std::optional<DebugDetail> Kept)
      : Machine(Machine), Kept(Kept) {}

  /// Reads the IR of \p Text and, with \p HasCode, the MIR of those \p Wanted.
  void read(llvm::StringRef Text, const llvm::StringSet<> &Wanted,
            bool HasCode);

  struct Entry {
    const llvm::Function *IR = nullptr;
    llvm::MachineFunction *Code = nullptr;
    /// The parser's complaint, if it could not be read.
    std::string Problem;
    /// As llc printed it, with its IR. Only with a problem.
    std::string Text;
    /// See removeDroppedSpillSlots.
    bool HidesSpills = false;
  };
  /// Null if llc did not print it.
  const Entry *find(llvm::StringRef Name) const;

private:
  void parse(const std::string &Head,
             llvm::ArrayRef<MIRDocuments::Function> Functions);

  const compat::CodeGenTargetMachine &Machine;
  std::optional<DebugDetail> Kept;
  std::vector<std::unique_ptr<MIRModule>> Modules;
  llvm::StringMap<Entry> Entries;
};

} // namespace rafuzz

#endif
