#include "harness/triage/Census.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// A bug, and then those that are counted as it.
using Cause = SmallVector<const KnownBug *, 1>;
using Property = bool (*)(const KnownBug &);

bool isWrongCode(const KnownBug &Bug) { return Bug.Found->Verdict == "wrong"; }

bool isFileOfIR(StringRef Path) { return Path.ends_with(".ll"); }

bool isReachedFromIR(const KnownBug &Bug) {
  return any_of(Bug.Files, isFileOfIR) || !Bug.Found->FromIR.empty();
}

std::string doubtOf(const KnownBug &Bug) {
  return Bug.Found->Doubt.empty() && Bug.Found->Verdict == "malformed"
             ? "Only the machine verifier objects"
             : Bug.Found->Doubt;
}

std::vector<Cause> causesAmong(ArrayRef<KnownBug> Bugs) {
  std::vector<Cause> Causes;
  for (const KnownBug &Bug : Bugs)
    if (Bug.Found && Bug.Found->SameAs.empty()) {
      Cause &Own = Causes.emplace_back(Cause{&Bug});
      for (const KnownBug &Other : Bugs)
        if (Other.Found && Other.Found->SameAs == Bug.Name)
          Own.push_back(&Other);
    }
  return Causes;
}

void printCounts(raw_ostream &OS, ArrayRef<Cause> Causes) {
  static constexpr std::pair<StringRef, Property> Rows[] = {
      {"In all", [](const KnownBug &) { return true; }},
      {"Wrong code", isWrongCode},
      {"Alive on main",
       [](const KnownBug &Bug) { return Bug.Last == KnownBug::Main; }},
      {"Reached from IR", isReachedFromIR},
      {"Confirmed by a patch",
       [](const KnownBug &Bug) { return !Bug.Fix.empty(); }},
      {"Wrong code that is confirmed by a patch",
       [](const KnownBug &Bug) {
         return isWrongCode(Bug) && !Bug.Fix.empty();
       }},
      {"Wrong code that a run shows",
       [](const KnownBug &Bug) { return !Bug.Found->Witness.empty(); }},
      {"Not yet reported, by a search of the tracker",
       [](const KnownBug &Bug) {
         return Bug.Upstream.empty() && !Bug.Found->Tracker.empty();
       }},
      {"Not searched for",
       [](const KnownBug &Bug) { return Bug.Found->Tracker.empty(); }}};
  OS << "| Bugs, by cause | Beyond doubt | Doubtful |\n|---|---|---|\n";
  for (auto [Title, Holds] : Rows) {
    std::array<unsigned, 2> Counts = {};
    for (const Cause &Each : Causes)
      Counts[!doubtOf(*Each.front()).empty()] += Holds(*Each.front());
    OS << formatv("| {0} | {1} | {2} |\n", Title, Counts[0], Counts[1]);
  }
}

std::string capitalized(std::string Text) {
  if (!Text.empty())
    Text.front() = toUpper(Text.front());
  return Text;
}

std::string trackerOf(const KnownBug &Bug) {
  if (Bug.Upstream.empty())
    return Bug.Found->Tracker.empty() ? "Not searched"
                                      : capitalized(Bug.Found->Tracker);
  auto [Kind, Number] = StringRef(Bug.Upstream).split('/');
  return formatv("[{0} {1}]({2}): {3}",
                 Kind == "pull" ? "Pull request" : "Issue", Number, Bug.link(),
                 Bug.Found->Tracker);
}

void printRow(raw_ostream &OS, const KnownBug &Bug) {
  const KnownBug::Discovery &Found = *Bug.Found;
  std::vector<std::string> Files, Notes;
  for (StringRef Path : Bug.Files)
    Files.push_back(
        formatv("[{0}](../corpus/{1})", isFileOfIR(Path) ? "IR" : "MIR", Path));
  if (!Found.Needs.empty())
    Notes.push_back("Needs " + Found.Needs);
  if (!Found.FromIR.empty())
    Notes.push_back("From IR: " + Found.FromIR);
  if (!Found.Witness.empty())
    Notes.push_back("Witness: " + Found.Witness);
  if (Bug.Fix.empty() && Found.SameAs.empty())
    Notes.emplace_back("No patch");
  if (!Found.SameAs.empty())
    Notes.emplace_back("Counted with the row above");
  else if (!doubtOf(Bug).empty())
    Notes.push_back("**Doubtful**: " + doubtOf(Bug));
  OS << formatv("| [`{0}`](../corpus/bugs/{0}.yaml) | {1} | {2}`{3}` | {4} | "
                "{5} | {6} | {7} |\n",
                Bug.Name, join(Files, ", "),
                isWrongCode(Bug) ? "" : "`" + Found.Verdict + "` in ",
                Found.Pass, capitalized(Bug.Summary), Bug.versions(),
                join(Notes, ". "), trackerOf(Bug));
}

} // namespace

std::string censusInMarkdown(ArrayRef<KnownBug> Bugs) {
  std::vector<Cause> Causes = causesAmong(Bugs);
  std::string Text;
  raw_string_ostream OS(Text);
  printCounts(OS, Causes);
  for (bool IsWrongCode : {true, false}) {
    OS << (IsWrongCode ? "\n## Wrong code\n"
                       : "\n## Crashes and other failures\n")
       << "\n| Bug | Files | Pass | Cause | LLVM | Notes | Upstream |\n"
          "|---|---|---|---|---|---|---|\n";
    for (const Cause &Each : Causes)
      if (isWrongCode(*Each.front()) == IsWrongCode)
        for (const KnownBug *Bug : Each)
          printRow(OS, *Bug);
  }
  return Text;
}

} // namespace rafuzz
