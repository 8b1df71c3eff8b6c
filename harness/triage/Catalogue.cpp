#include "harness/triage/Catalogue.h"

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

static bool occursIn(StringRef Text, const Twine &Pattern) {
  static StringMap<Regex> Compiled;
  std::string Whole = Pattern.str();
  return Compiled.try_emplace(Whole, Whole).first->second.match(Text);
}

std::vector<const KnownBug *> bugsThatShowAs(const Outcome &Failure,
                                             unsigned Version) {
  std::string Title = Failure.title(), Diagnostic;
  raw_string_ostream OS(Diagnostic);
  printDiagnostic(OS, Failure, /*IsWhole=*/true);
  std::vector<const KnownBug *> Found;
  for (const KnownBug &Bug : knownBugs())
    if (Bug.isIn(Version) && occursIn(Title, "^(" + Bug.Titles + ")$") &&
        (Bug.Sign.empty() || occursIn(Diagnostic, Bug.Sign)))
      Found.push_back(&Bug);
  std::ranges::stable_sort(Found, {}, [](const KnownBug *Bug) {
    return std::tuple(Bug->IsBroad, Bug->Sign.empty(), !Bug->Remove);
  });
  return Found;
}

} // namespace rafuzz
