#include "generators/ir/Offers.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace rafuzz::gen::ir {

bool Offers::has(StringRef Needs) const {
  return all_of(split(Needs, ' '), [&](StringRef Word) {
    bool IsNegated = Word.consume_front("!");
    unsigned Version = 0;
    return IsNegated !=
           (Word.starts_with("+") ? Features.checkFeatures(Word)
            : Word.consume_front("llvm")
                ? to_integer(Word, Version) && LLVM_VERSION_MAJOR >= Version
                : StringRef(Words).contains(Word));
  });
}

bool admits(StringRef Pattern, StringRef Type) {
  static StringMap<StringMap<bool>> Known;
  auto [Entry, IsNew] = Known[Pattern].try_emplace(Type);
  if (IsNew)
    Entry->second = Regex(Pattern).match(Type);
  return Entry->second;
}

} // namespace rafuzz::gen::ir
