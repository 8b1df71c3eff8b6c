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

Suppressions Suppressions::parse(StringRef Text) {
  Suppressions Result;
  for (StringRef Line : split(Text, '\n'))
    if (StringRef Entry = Line.split('#').first.trim(); !Entry.empty())
      Result.Entries.push_back(Entry.str());
  return Result;
}

bool Suppressions::covers(const Outcome &O) const {
  std::string ID = O.id();
  std::string Title = O.title();
  return any_of(Entries, [&](StringRef Entry) {
    return Entry == ID || StringRef(Title).contains(Entry);
  });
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
