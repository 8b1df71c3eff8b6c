#include "reports/Tally.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <numeric>

using namespace llvm;

namespace rafuzz {

Tally &Tally::operator+=(const Tally &Other) {
  for (auto [Mine, Theirs] : zip(Counts, Other.Counts))
    Mine += Theirs;
  return *this;
}

uint64_t Tally::total() const {
  return std::accumulate(Counts.begin(), Counts.end(), uint64_t(0));
}

uint64_t Tally::findings() const {
  uint64_t Sum = 0;
  for (auto [Index, Count] : enumerate(Counts))
    Sum += isFinding(Verdict(Index)) ? Count : 0;
  return Sum;
}

std::string Tally::str() const {
  std::vector<std::string> Parts;
  for (auto [Index, Count] : enumerate(Counts))
    if (Count || Verdict(Index) == Verdict::Correct)
      Parts.push_back(utostr(Count) + " " + verdictName(Verdict(Index)).str());
  return join(Parts, ", ");
}

json::Object Tally::json() const {
  json::Object Fields;
  for (auto [Index, Count] : enumerate(Counts))
    Fields[verdictName(Verdict(Index))] = Count;
  return Fields;
}

std::string describeTrust(const TrustTally &Trusted) {
  std::string Text;
  for (const auto &[Pass, Count] : Trusted)
    Text += (Text.empty() ? "; taken on trust: " : ", ") + Pass + " in " +
            std::to_string(Count);
  return Text;
}

bool fromJSON(const json::Value &Value, Tally &T, json::Path P) {
  std::map<std::string, uint64_t> Counts;
  if (!json::fromJSON(Value, Counts, P))
    return false;
  for (const auto &[Name, Count] : Counts)
    T.add(parseVerdict(Name).value_or(Verdict::Unknown), Count);
  return true;
}

} // namespace rafuzz
