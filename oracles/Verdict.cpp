#include "oracles/Verdict.h"

#include <array>

namespace rafuzz {

static constexpr std::array<llvm::StringLiteral, 8> VerdictNames = {
    "correct",   "wrong",   "crash",      "hang",
    "malformed", "gave-up", "infeasible", "unknown"};

llvm::StringRef verdictName(Verdict V) {
  return VerdictNames[static_cast<size_t>(V)];
}

std::optional<Verdict> parseVerdict(llvm::StringRef Name) {
  for (size_t Index = 0; Index < VerdictNames.size(); ++Index)
    if (VerdictNames[Index] == Name)
      return static_cast<Verdict>(Index);
  return std::nullopt;
}

bool isFinding(Verdict V) {
  return V != Verdict::Correct && V != Verdict::Infeasible &&
         V != Verdict::Unknown;
}

} // namespace rafuzz
