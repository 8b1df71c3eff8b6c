#include "support/NamePattern.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace rafuzz {

bool matches(const Twine &Pattern, StringRef Name,
             SmallVectorImpl<StringRef> *Parts) {
  static StringMap<Regex> Compiled;
  SmallString<128> Buffer;
  auto [Entry, IsNew] = Compiled.try_emplace(Pattern.toStringRef(Buffer));
  if (IsNew)
    Entry->second = Regex(("^(" + Pattern + ")$").str());
  return Entry->second.match(Name, Parts);
}

} // namespace rafuzz
