#include "reports/Suppressions.h"

#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace rafuzz {

Expected<Suppressions> Suppressions::read(StringRef Path) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  return parse(*Text);
}

/// An ID does not tell what it stands for, but its comment may.
static bool canHideWrongCode(StringRef Entry, StringRef Comment) {
  if (Entry.size() == Outcome().id().size() && all_of(Entry, isHexDigit))
    Entry = Comment;
  if (std::optional<Verdict> Named = parseVerdict(Entry.split(' ').first))
    return Named == Verdict::Wrong && !Entry.contains(TargetLimit);
  // No pass has as many words as the name of a known bug.
  bool IsName = !Entry.contains(' ') && Entry.count('-') > 2;
  return !IsName && Entry != Suppressions::AllKnownBugs &&
         !Entry.contains(TargetLimit) && !Entry.contains("killed in") &&
         !Entry.contains("Assertion");
}

Suppressions Suppressions::parse(StringRef Text) {
  Suppressions Result;
  unsigned Number = 0;
  for (StringRef Line : split(Text, '\n')) {
    ++Number;
    auto [Entry, Comment] = Line.split('#');
    if (Entry.trim().empty())
      continue;
    Result.Entries.push_back(Entry.trim().str());
    if (canHideWrongCode(Entry.trim(), Comment.trim()))
      Result.RiskyLines.push_back(utostr(Number));
  }
  return Result;
}

bool Suppressions::covers(const Outcome &O) const {
  std::string ID = O.id();
  std::string Title = O.title();
  return any_of(Entries, [&](StringRef Entry) {
    return Entry == ID || StringRef(Title).contains(Entry) ||
           (O.Excused.Is == Excuse::KnownBug &&
            (Entry == O.Excused.Name || Entry == AllKnownBugs));
  });
}

std::string Suppressions::warning() const {
  if (RiskyLines.empty())
    return "";
  return formatv("{0} {1} can hide new wrong code, since many bugs share a "
                 "signature; the line '{2}' and --reference cannot",
                 RiskyLines.size() == 1 ? "line" : "lines",
                 join(RiskyLines, ", "), AllKnownBugs);
}

void printAbortMessage(raw_ostream &OS, const Outcome &O) {
  // ClusterFuzz takes digits for addresses, and drops them.
  std::string Letters = O.id();
  for (char &C : Letters)
    C = char('a' + hexDigitValue(C));
  printDiagnostic(OS, O);
  OS << "DEDUP_TOKEN: " << O.id() << "\n# Fatal error\n# FuzzerHash=" << Letters
     << ' ' << O.title() << '\n';
}

} // namespace rafuzz
