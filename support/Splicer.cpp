#include "support/Splicer.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace rafuzz {

std::string Splicer::renumbered(StringRef Text) {
  uint64_t Base = NextNumber;
  std::string Result;
  for (bool IsQuoted = false; !Text.empty();) {
    char Next = Text.front();
    Text = Text.drop_front();
    Result += Next;
    // A printed string escapes its quotes and newlines by their codes.
    IsQuoted = Next != '\n' && IsQuoted != (Next == '"');
    if (uint64_t Number = 0; !IsQuoted && (Next == '!' || Next == '#') &&
                             !Text.consumeInteger(10, Number)) {
      Result += utostr(Base + Number);
      NextNumber = std::max(NextNumber, Base + Number + 1);
    }
  }
  return Result;
}

/// What \p Line says that a module may say only once, or nothing.
static StringRef subjectOf(StringRef Line) {
  if (Line.starts_with("declare ") || Line.starts_with("@"))
    return Line.substr(Line.find('@')).take_until([](char Each) {
      return Each == '(' || Each == ' ';
    });
  for (StringRef Start : {"; ModuleID", "source_filename", "target datalayout",
                          "target triple", "!llvm.module.flags"})
    if (Line.starts_with(Start))
      return Start;
  return "";
}

std::string Splicer::withoutRepeats(StringRef IR) {
  std::string Result;
  for (StringRef Comment; !IR.empty();) {
    StringRef Line = IR.take_front(IR.split('\n').first.size() + 1);
    IR = IR.drop_front(Line.size());
    if (Line.starts_with("; Function Attrs")) {
      Comment = Line;
      continue;
    }
    if (StringRef Subject = subjectOf(Line);
        Subject.empty() || Seen.insert(Subject).second)
      Result.append(Comment).append(Line);
    Comment = "";
  }
  return Result;
}

} // namespace rafuzz
