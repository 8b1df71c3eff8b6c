// An allocator's side of the conversation.

#include "rafuzz/Text.h"

#include <iostream>

namespace rafuzz::problem {

int serve(const Support &Declared, const Allocator &Allocate) {
  std::ios::sync_with_stdio(false);
  std::cout << VersionLine << print(Declared) << std::flush;
  std::optional<Machine> M;
  std::string Section;
  for (std::string Line; std::getline(std::cin, Line);) {
    Section += Line + '\n';
    if (Reader(Line).peek() != "end")
      continue;
    Reader In(Section);
    if ((!M && In.readVersion()) || In.peek() == "machine")
      M = In.readMachine();
    else if (std::optional<Function> F = M ? In.readFunction(*M) : std::nullopt)
      std::cout << print(*M, *F, Allocate(*M, *F)) << std::flush;
    if (!In.error().empty()) {
      std::cerr << Declared.Name << ": " << In.error() << '\n';
      return 2;
    }
    Section.clear();
  }
  return 0;
}

} // namespace rafuzz::problem
