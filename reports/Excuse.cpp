#include "reports/Excuse.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

static constexpr std::array<StringLiteral, 4> KindNames = {
    "none", "known-bug", "reference", "flaky"};

std::string Excuse::str() const {
  switch (Is) {
  case None:
    return "";
  case KnownBug:
    return formatv("{0}: {1} (LLVM {2}{3}{4})", Name, Summary, Versions,
                   Upstream.empty() ? "" : "; ", Upstream);
  case Reference:
    return "the reference fails alike";
  case Flaky:
    return "it does not reproduce";
  }
  llvm_unreachable("every kind has its case");
}

void ExcusedCases::add(const Excuse &Why, uint64_t Count) {
  auto Found = find_if(
      Shares, [&](const Share &Each) { return Each.Why.isSameAs(Why); });
  if (Found != Shares.end())
    Found->Count += Count;
  else if (Why)
    Shares.push_back({Why, Count});
}

uint64_t ExcusedCases::total() const {
  return count(Excuse::KnownBug) + count(Excuse::Reference) +
         count(Excuse::Flaky);
}

uint64_t ExcusedCases::count(Excuse::Kind Wanted) const {
  uint64_t Sum = 0;
  for (const Share &Each : Shares)
    Sum += Each.Why.Is == Wanted ? Each.Count : 0;
  return Sum;
}

json::Value toJSON(const Excuse &Why) {
  if (Why.Is != Excuse::KnownBug)
    return json::Object{{"kind", KindNames[Why.Is]}};
  return json::Object{{"kind", KindNames[Why.Is]}, {"name", Why.Name},
                      {"summary", Why.Summary},    {"versions", Why.Versions},
                      {"upstream", Why.Upstream},  {"fixed", Why.IsFixed}};
}

bool fromJSON(const json::Value &Value, Excuse &Why, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  std::string Kind;
  if (!Fields || !Fields.map("kind", Kind))
    return false;
  // A kind from a later version excuses nothing.
  Why.Is = Excuse::Kind((find(KindNames, Kind) - KindNames.begin()) %
                        KindNames.size());
  return Fields.mapOptional("name", Why.Name) &&
         Fields.mapOptional("summary", Why.Summary) &&
         Fields.mapOptional("versions", Why.Versions) &&
         Fields.mapOptional("upstream", Why.Upstream) &&
         Fields.mapOptional("fixed", Why.IsFixed);
}

json::Value toJSON(const ExcusedCases::Share &Each) {
  json::Value Fields = toJSON(Each.Why);
  (*Fields.getAsObject())["count"] = Each.Count;
  return Fields;
}

bool fromJSON(const json::Value &Value, ExcusedCases::Share &Each,
              json::Path P) {
  return fromJSON(Value, Each.Why, P) &&
         json::ObjectMapper(Value, P).map("count", Each.Count);
}

} // namespace rafuzz
