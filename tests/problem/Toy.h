#ifndef RAFUZZ_TESTS_PROBLEM_TOY_H
#define RAFUZZ_TESTS_PROBLEM_TOY_H

#include "rafuzz/Text.h"

#include <algorithm>

namespace rafuzz::problem {

/// Words, their halves, pairs of them, and a value narrower than its register.
inline constexpr const char *ToyText = R"(machine toy
register a A:0+4
register b B:0+4
register c C:0+4
register sp S:0+4
register al A:0+2
register ah A:2+2
register ab A:0+4 B:0+4
register bc B:0+4 C:0+4
register cs C:0+4 S:0+4
reserved sp
class word 4 a b c sp
class low 4 a b
class half 2 al ah b
class pair 8 ab bc cs
end
)";

inline Machine toy() { return *Reader(ToyText).readMachine(); }

/// \p Body has semicolons for its newlines.
inline std::string sectionOf(const std::string &Kind, std::string Body) {
  std::ranges::replace(Body, ';', '\n');
  return Kind + " f\n" + Body + "\nend\n";
}

} // namespace rafuzz::problem

#endif
