#include "reports/Suppressions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace rafuzz {

Expected<Suppressions> Suppressions::read(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  return parse((*File)->getBuffer());
}

Suppressions Suppressions::parse(StringRef Text) {
  Suppressions Result;
  Text.consume_front("\xEF\xBB\xBF");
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
