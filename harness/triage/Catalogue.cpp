#include "harness/triage/Catalogue.h"

#include "harness/triage/bugs/Bugs.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace rafuzz {

Excuse KnownBug::excuse() const {
  std::string Versions = std::to_string(First);
  if (Last != First)
    Versions += " to " + (Last == Main ? "main" : std::to_string(Last));
  return {Excuse::KnownBug,
          Name.str(),
          Summary.str(),
          Versions,
          Upstream.empty()
              ? ""
              : "https://github.com/llvm/llvm-project/" + Upstream.str(),
          Last != Main};
}

ArrayRef<KnownBug> knownBugs() {
  static const std::vector<KnownBug> All = [] {
    std::vector<KnownBug> Rows;
    for (ArrayRef<KnownBug> Part :
         {earlyBugs(), allocatorBugs(), lateBugs(), singlePassBugs()})
      append_range(Rows, Part);
    return Rows;
  }();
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
  printDiagnostic(OS, Failure);
  std::vector<const KnownBug *> Found;
  for (const KnownBug &Bug : knownBugs())
    if (Bug.First <= Version && Version <= Bug.Last &&
        occursIn(Title, "^(" + Bug.Titles + ")$") &&
        (Bug.Sign.empty() || occursIn(Diagnostic, Bug.Sign)))
      Found.push_back(&Bug);
  return Found;
}

} // namespace rafuzz
