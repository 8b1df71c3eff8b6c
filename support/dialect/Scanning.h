// Finding and replacing pieces of a long text in one pass.

#ifndef RAFUZZ_SUPPORT_DIALECT_SCANNING_H
#define RAFUZZ_SUPPORT_DIALECT_SCANNING_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"

#include <cstring>

namespace rafuzz {

/// StringRef::find, but many times faster on megabytes.
inline size_t findIn(llvm::StringRef Text, llvm::StringRef Needle,
                     size_t From = 0) {
  llvm::StringRef Rest = Text.substr(From);
  const void *Found =
      memmem(Rest.begin(), Rest.size(), Needle.begin(), Needle.size());
  return Found ? static_cast<const char *>(Found) - Text.begin()
               : llvm::StringRef::npos;
}

inline void forEachMatch(llvm::StringRef Text, llvm::StringRef Needle,
                         llvm::function_ref<void(size_t At)> Visit) {
  for (size_t At = findIn(Text, Needle); At != llvm::StringRef::npos;
       At = findIn(Text, Needle, At + Needle.size()))
    Visit(At);
}

/// The line of \p Text that holds offset \p At, without its newline.
inline llvm::StringRef lineAround(llvm::StringRef Text, size_t At) {
  return Text.slice(Text.rfind('\n', At) + 1, Text.find('\n', At));
}

/// Of a keyword, or of a name in IR.
inline bool isWordCharacter(char C) {
  return llvm::isAlnum(C) || C == '_' || C == '.' || C == '-' || C == '$';
}

/// The start of \p Text, up to the first of \p Ends that is outside all quotes
/// and brackets, or up to a bracket that it did not open.
llvm::StringRef takeBalanced(llvm::StringRef Text, llvm::StringRef Ends);

class Rewriter {
public:
  explicit Rewriter(llvm::StringRef Text) : Rest(Text) {}

  /// \p Piece lies in the text. Nothing happens if it begins before the end of
  /// the piece before it.
  void replace(llvm::StringRef Piece, const llvm::Twine &New) {
    if (Piece.begin() < Rest.begin())
      return;
    Done.append(Rest.begin(), Piece.begin()).append(New.str());
    Rest = Rest.drop_front(Piece.end() - Rest.begin());
  }
  /// Keeps the newlines of \p Piece, so that messages still name the right
  /// line.
  void blank(llvm::StringRef Piece) {
    replace(Piece, std::string(Piece.count('\n'), '\n'));
  }

  std::string finish() { return std::move(Done.append(Rest)); }

private:
  llvm::StringRef Rest;
  std::string Done;
};

} // namespace rafuzz

#endif
