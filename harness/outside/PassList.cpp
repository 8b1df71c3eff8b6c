#include "harness/outside/PassList.h"

#include "harness/pipeline/PassTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/PassRegistry.h"

using namespace llvm;

namespace rafuzz {

// The titles are in the same order as the names, but managers and passes
// without a name have titles too. So a title that no name explains takes the
// one new name that lies between those of its neighbours.
static void recognizeByTitle(PassList &List, ArrayRef<StringRef> Titles) {
  std::vector<std::string> Original = List.Names;
  auto Known = Original.begin();
  std::vector<const PassRow *> Unexplained;
  auto Explain = [&](std::vector<std::string>::iterator End) {
    std::vector<size_t> New;
    for (auto Each = Known; Each != End; ++Each)
      if (!findRow(*Each) &&
          !PassRegistry::getPassRegistry()->getPassInfo(*Each))
        New.push_back(Each - Original.begin());
    if (New.size() == Unexplained.size())
      for (auto [Index, Row] : zip(New, Unexplained))
        List.Names[Index] = Row->Name;
    Unexplained.clear();
  };
  for (StringRef Title : Titles) {
    std::string Name = passTitled(Title.trim());
    const PassRow *Row = findRowByTitle(Title.trim());
    if (Row && !is_contained(Original, Name)) {
      if (!Row->IsNameless)
        Unexplained.push_back(Row);
    } else if (auto Found = std::find(Known, Original.end(), Name);
               Found != Original.end() &&
               (Row || Found - Known <= 2 + ptrdiff_t(Unexplained.size()))) {
      Explain(Found);
      Known = std::next(Found);
    }
  }
  Explain(Original.end());
}

PassList PassList::parse(StringRef Log) {
  auto [Arguments, Structure] = Log.split("Pass Arguments:").second.split('\n');
  SmallVector<StringRef> Words;
  SplitString(Arguments, Words);
  PassList List;
  for (StringRef Word : Words) {
    List.Spellings.push_back(Word.ltrim('-').str());
    List.Names.push_back(passName(List.Spellings.back()).str());
  }
  auto Titles =
      to_vector(split(Structure.split("Pass Arguments:").first, '\n'));
  if (any_of(Titles, [&](StringRef Title) {
        const PassRow *Row = findRowByTitle(Title.trim());
        return Row && !Row->IsNameless && !is_contained(List.Names, Row->Name);
      }))
    recognizeByTitle(List, Titles);
  return List;
}

StringRef PassList::spellingOf(StringRef Name) const {
  auto Found = find(Names, Name);
  return Found == Names.end() ? Name
                              : StringRef(Spellings[Found - Names.begin()]);
}

} // namespace rafuzz
