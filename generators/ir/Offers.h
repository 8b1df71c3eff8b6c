// The rows of a profile that apply to one function.

#ifndef RAFUZZ_GENERATORS_IR_OFFERS_H
#define RAFUZZ_GENERATORS_IR_OFFERS_H

#include "generators/ir/Profile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/MC/MCSubtargetInfo.h"

namespace rafuzz::gen::ir {

class Offers {
public:
  Offers(const Profile &Target, const llvm::MCSubtargetInfo &Features)
      : Target(Target), Features(Features),
        Words(Features.getTargetTriple().str()) {}

  /// \p Text is part of the function's first line.
  void note(llvm::StringRef Text) { Words += " " + Text.str(); }
  bool has(llvm::StringRef Needs) const;

  template <typename Row>
  std::vector<Row> among(llvm::ArrayRef<Row> Rows) const {
    std::vector<Row> Kept;
    llvm::copy_if(Rows, std::back_inserter(Kept),
                  [&](const Row &Each) { return has(Each.Needs); });
    return Kept;
  }

  const Profile &Target;

private:
  const llvm::MCSubtargetInfo &Features;
  std::string Words;
};

/// Whether the regular expression \p Pattern matches somewhere in \p Type.
bool admits(llvm::StringRef Pattern, llvm::StringRef Type);

} // namespace rafuzz::gen::ir

#endif
