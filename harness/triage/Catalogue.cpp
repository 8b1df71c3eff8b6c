#include "harness/triage/Catalogue.h"

#include "support/NamePattern.h"

#include "llvm/Support/Regex.h"

using namespace llvm;

namespace rafuzz {

ArrayRef<KnownBug> knownBugs() {
  static constexpr std::pair<StringRef, StringRef> Files[] = {
#include "BugFiles.inc"
  };
  static const auto All = to_vector<0>(map_range(Files, [](const auto &File) {
    return ExitOnError("rafuzz: ", 2)(KnownBug::read(File.first, File.second));
  }));
  return All;
}

std::vector<const KnownBug *> bugsThatShowAs(const Outcome &Failure,
                                             unsigned Version) {
  std::string Title = Failure.title(), Diagnostic;
  raw_string_ostream OS(Diagnostic);
  printDiagnostic(OS, Failure, /*IsWhole=*/true);
  std::vector<const KnownBug *> Found;
  for (const KnownBug &Bug : knownBugs())
    if (Bug.isIn(Version) && matches(Bug.Titles, Title) &&
        (Bug.Sign.empty() || Regex(Bug.Sign).match(Diagnostic)))
      Found.push_back(&Bug);
  std::ranges::stable_sort(Found, {}, [](const KnownBug *Bug) {
    return std::tuple(Bug->IsBroad, Bug->Sign.empty(), !Bug->Remove);
  });
  return Found;
}

} // namespace rafuzz
