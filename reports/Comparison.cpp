#include "reports/Comparison.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

/// Fewer may be chance.
static constexpr uint64_t LeastUndecidedChanges = 8;

bool Comparison::needsExcuse(const Outcome &Old, const Outcome &New) {
  // Code that was not proved may have been wrong already, but it was made.
  bool MayBeOld = Old.Result == Verdict::Unknown &&
                  (Old.JudgedTo.empty() || !isDeath(New.Result));
  return isFinding(New.Result) && !MayBeOld && Old.id() != New.id();
}

static std::optional<std::string>
reasonNotToCompare(const Outcome &Old, const Outcome &New, bool IsMended) {
  if (Old.Result == Verdict::Unknown)
    return "old: " + Old.Cause;
  if (New.Result == Verdict::Unknown)
    return "new: " + New.Cause;
  // A change that takes a pass beyond the rules may have broken it.
  auto NewlyTrusted = [](const std::string &Pass) {
    return "new: " + Pass + " is taken on trust, and was not before";
  };
  if (New.isCorrect() && isFinding(Old.Result) && !IsMended)
    return NewlyTrusted(Old.Pass.empty() ? "a pass" : Old.Pass);
  if (New.isCorrect() && Old.isCorrect())
    for (const std::string &Pass : New.Trusted)
      if (!Old.trusts(Pass))
        return NewlyTrusted(Pass);
  return std::nullopt;
}

bool Comparison::add(unsigned Index, const Outcome &Old, const Outcome &New,
                     bool IsMended, const std::string &File) {
  ++Cases;
  ++Pairings[Index].Cases;
  if (std::optional<std::string> Reason =
          reasonNotToCompare(Old, New, IsMended)) {
    ++Pairings[Index].Undecided;
    ++Undecided[*Reason];
  }
  auto Entry = [&](const Outcome &O) -> Signature & {
    return Signatures.try_emplace(O.id(), Signature{O}).first->second;
  };
  if (isFinding(Old.Result)) {
    ++Entry(Old).OnOld;
    Entry(Old).Fixed += IsMended;
  }
  if (isFinding(New.Result)) {
    ++Entry(New).OnNew;
    Entry(New).Broke += needsExcuse(Old, New) && !New.Excused;
    Entry(New).Excused.add(New.Excused);
  }
  return Old.isCorrect() && New.isCorrect() && Old.Measured && New.Measured &&
         addQuality({New.Function, File, Index, *Old.Measured, *New.Measured});
}

void Comparison::addSame(unsigned Index, uint64_t Count) {
  Cases += Count;
  Pairings[Index].Cases += Count;
  Pairings[Index].Same += Count;
}

bool Comparison::hasBroken() const {
  return any_of(make_second_range(Signatures), std::mem_fn(&Signature::Broke));
}

uint64_t Comparison::numUndecided() const {
  uint64_t Sum = 0;
  for (const Pairing &Row : Pairings)
    Sum += Row.Undecided;
  return Sum;
}

uint64_t Comparison::numSame() const {
  uint64_t Sum = 0;
  for (const Pairing &Row : Pairings)
    Sum += Row.Same;
  return Sum;
}

std::vector<std::string> Comparison::gaps() const {
  std::vector<PairingCount> Counts;
  Counts.reserve(Pairings.size());
  for (const Pairing &Row : Pairings)
    Counts.push_back({Row.Target, Row.Allocator, Row.Cases, Row.Undecided});
  std::vector<std::string> All = findGaps(Counts, Expected, "compared");
  // Much code that is the same must not make up for what has changed.
  for (const Pairing &Row : Pairings)
    if (All.empty() && Row.Undecided >= LeastUndecidedChanges &&
        2 * Row.Undecided > Row.Cases - Row.Same)
      All.push_back(formatv(
          "{0}, {1}: most of the functions that differ were not compared",
          Row.Target, Row.Allocator));
  append_range(All, Gaps);
  return All;
}

namespace {

/// One of the lists that signatures fall into. One may be in several.
struct Group {
  StringRef Key;
  StringRef Heading;
  uint64_t (*Count)(const Comparison::Signature &);
  std::string Comparison::Signature::*File;
};
const Group Groups[] = {
    {"broke", "Broke", [](const auto &S) { return S.Broke; },
     &Comparison::Signature::BrokeFile},
    {"moved", "Old bugs, moved to other cases",
     [](const auto &S) {
       return S.Excused.total() - S.Excused.count(Excuse::Flaky);
     },
     nullptr},
    {"flaky", "Flaky",
     [](const auto &S) { return S.Excused.count(Excuse::Flaky); }, nullptr},
    {"fixed", "Fixed", [](const auto &S) { return S.Fixed; },
     &Comparison::Signature::FixedFile},
    {"shared", "Where neither is proved right",
     [](const auto &S) {
       return S.Broke || S.Fixed || S.Excused.total()
                  ? 0
                  : std::max(S.OnOld, S.OnNew);
     },
     nullptr}};

} // namespace

std::string Comparison::progress() const {
  uint64_t Broken = 0;
  for (const Signature &S : make_second_range(Signatures))
    Broken += S.Broke;
  return formatv("{0:F0} s, {1} cases ({2:F0}/s), {3} broken", Seconds, Cases,
                 Cases / std::max(Seconds, 1e-3), Broken)
             .str() +
         (Looks ? ", " + utostr(Looks) + " looks at functions" : "");
}

void Comparison::print(raw_ostream &OS) const {
  printQuality(OS);
  for (const Group &List : Groups) {
    std::string Lines;
    for (const auto &[ID, S] : Signatures) {
      if (!List.Count(S))
        continue;
      Lines += formatv("{0,8} x {1}\n           in all, {2} old and {3} new",
                       List.Count(S), S.First.title(), S.OnOld, S.OnNew);
      for (const auto &[Why, Count] : S.Excused.Shares)
        if (Why.Is == Excuse::KnownBug && List.Key == "moved")
          Lines += "; " + Why.Name;
      Lines += (List.File ? "; " + S.*List.File : "") + "\n";
    }
    if (!Lines.empty())
      OS << '\n' << List.Heading << ":\n" << Lines;
  }
  if (!Undecided.empty())
    OS << "\nNot compared:\n";
  for (const auto &[Reason, Count] : Undecided)
    OS << formatv("{0,8} x {1}\n", Count, Reason);
  printLimits(OS, Avoided, gaps());
  OS << formatv("\n{0} cases in {1:F0} s", Cases, Seconds);
  if (numSame())
    OS << formatv(", {0} of them with the same code", numSame());
  OS << (Seed ? ", seed " + utostr(*Seed) : "") << ": ";
  if (hasBroken())
    OS << "something broke\n";
  else if (!gaps().empty())
    OS << "undecided\n";
  else if (Undecided.empty())
    OS << "nothing broke\n";
  else
    OS << "nothing broke in the " << Cases - numUndecided()
       << " that were compared\n";
}

json::Object Comparison::json() const {
  json::Object Fields{
      {"old", OldVersion},  {"new", NewVersion},
      {"seed", Seed},       {"cases", Cases},
      {"seconds", Seconds}, {"undecided", numUndecided()},
      {"same", numSame()},  {"gaps", json::Array(map_range(gaps(), jsonText))},
      {"avoided", Avoided}};
  for (const Group &List : Groups) {
    json::Array Entries;
    for (const auto &[ID, S] : Signatures)
      if (List.Count(S))
        Entries.push_back(json::Object{
            {"id", ID},
            {"title", jsonText(S.First.title())},
            {"verdict", verdictName(S.First.Result)},
            {"count", List.Count(S)},
            {"on_old", S.OnOld},
            {"on_new", S.OnNew},
            {"excused", S.Excused.Shares},
            {"path", List.File ? jsonText(S.*List.File) : nullptr}});
    Fields[List.Key] = std::move(Entries);
  }
  addQualityTo(Fields);
  return Fields;
}

} // namespace rafuzz
