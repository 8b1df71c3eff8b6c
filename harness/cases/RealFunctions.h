// The functions of real programs, which a campaign mutates.

#ifndef RAFUZZ_HARNESS_CASES_REALFUNCTIONS_H
#define RAFUZZ_HARNESS_CASES_REALFUNCTIONS_H

#include "generators/Dice.h"
#include "harness/pipeline/Source.h"
#include "support/IRText.h"

#include <deque>

namespace rafuzz {

class RealFunctions {
public:
  /// A shorter one gives an allocator little to do, and a longer one takes as
  /// long as hundreds of cases.
  static constexpr unsigned LeastLines = 20, MostLines = 2000;

  struct Function {
    std::string Triple;
    const IRText *Home;
    unsigned Index;

    /// A module in which it alone is defined.
    std::string text() const { return Home->portion(Index); }
  };

  /// Takes those of \p Module that suit one of the values of --target.
  llvm::Error add(Source Module);
  /// Null if \p Target has none.
  const Function *pick(llvm::StringRef Target, gen::Dice Roll) const;

private:
  std::deque<std::string> Texts;
  std::deque<IRText> Modules;
  uint64_t NumBytes = 0;
  llvm::StringMap<std::vector<Function>> ByTarget;
};

} // namespace rafuzz

#endif
