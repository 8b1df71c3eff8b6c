#include "support/dialect/Scanning.h"

using namespace llvm;

namespace rafuzz {

StringRef takeBalanced(StringRef Text, StringRef Ends) {
  unsigned Depth = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    char C = Text[At];
    if (!Depth && Ends.contains(C))
      return Text.take_front(At);
    if (C == '"' || C == '\'')
      At = std::min(Text.find(C, At + 1), Text.size());
    else if (C == '(' || C == '[' || C == '{')
      ++Depth;
    else if ((C == ')' || C == ']' || C == '}') && !Depth--)
      return Text.take_front(At);
  }
  return Text;
}

} // namespace rafuzz
