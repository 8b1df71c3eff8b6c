// An input for an outside llc, of which any functions can be sent alone. For
// every function that it prints as MIR, llc walks the whole module, so a large
// one must go in portions.

#ifndef RAFUZZ_HARNESS_OUTSIDE_PORTIONS_H
#define RAFUZZ_HARNESS_OUTSIDE_PORTIONS_H

#include "harness/pipeline/Source.h"
#include "support/IRText.h"
#include "support/MIRText.h"

namespace rafuzz {

class Portions {
public:
  struct Disassembly {
    std::string Text;
    /// Our LLVM printed it and not llc, which therefore gets bitcode.
    bool IsOurs = false;
  };
  /// \p Printed is the text of \p Input if that is bitcode. With \p HasCode,
  /// the functions are those of the MIR and not those of the IR. \p Input must
  /// outlive this.
  Portions(const Source &Input, Disassembly Printed, bool HasCode);
  Portions(const Portions &) = delete;
  Portions &operator=(const Portions &) = delete;

  unsigned size() const { return Names.size(); }
  const std::string &name(unsigned Index) const { return Names[Index]; }
  bool isMIR() const { return Input.IsMIR; }
  /// Whether passes on IR may inline it everywhere, and delete it.
  bool isDiscardable(unsigned Index) const;
  bool mayHaveAssembly(unsigned Index) const;
  /// Counted by lines.
  size_t numInstructions(unsigned Index) const;

  /// Groups of the functions \p Wanted, each in ascending order.
  std::vector<std::vector<unsigned>>
  divide(llvm::ArrayRef<unsigned> Wanted) const;
  /// With all functions, this is the input itself.
  std::string text(llvm::ArrayRef<unsigned> Chosen) const;

private:
  llvm::StringRef irOf(unsigned Index) const;

  const Source &Input;
  bool HasCode;
  bool SendsBitcode;
  /// The last portion that was assembled, which every stop asks for.
  mutable std::pair<std::vector<unsigned>, std::string> Assembled;
  MIRDocuments Documents;
  std::string IR;
  std::optional<IRText> Module;
  std::vector<std::string> Names;
  /// For each function, its place among those of the IR, if it has one.
  std::vector<std::optional<unsigned>> InIR;
};

} // namespace rafuzz

#endif
