#include "reports/Comparison.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

/// Smaller changes of cost are the rounding of block frequencies.
static constexpr double Noise = 0.01;

Quality &Quality::operator+=(const Quality &Other) {
  Spills += Other.Spills;
  Reloads += Other.Reloads;
  Copies += Other.Copies;
  FrameBytes += Other.FrameBytes;
  return *this;
}

json::Value toJSON(const Quality &Q) {
  return json::Object{{"spills", Q.Spills},
                      {"reloads", Q.Reloads},
                      {"copies", Q.Copies},
                      {"frame_bytes", Q.FrameBytes},
                      {"cost", Q.cost()}};
}

bool fromJSON(const json::Value &Value, Quality &Q, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("spills", Q.Spills) &&
         Fields.map("reloads", Q.Reloads) && Fields.map("copies", Q.Copies) &&
         Fields.map("frame_bytes", Q.FrameBytes);
}

void Comparison::add(unsigned Index, const Outcome &Old, const Outcome &New) {
  ++Cases;
  ++Lanes[Index].Cases;
  if (Old.Result == Verdict::Unknown || New.Result == Verdict::Unknown) {
    ++Lanes[Index].Undecided;
    ++Undecided[Old.Result == Verdict::Unknown ? "old: " + Old.Cause
                                               : "new: " + New.Cause];
  }
  auto Entry = [&](const Outcome &O) -> Signature & {
    return Signatures.try_emplace(O.id(), Signature{O}).first->second;
  };
  if (isFinding(Old.Result)) {
    ++Entry(Old).OnOld;
    Entry(Old).Fixed += New.isCorrect();
  }
  if (isFinding(New.Result)) {
    ++Entry(New).OnNew;
    Entry(New).Broke += Old.isCorrect();
  }
}

bool Comparison::add(unsigned Index, const std::string &Function,
                     const Quality &Old, const Quality &New) {
  Lane &Row = Lanes[Index];
  double Rise = New.cost() - Old.cost();
  ++Row.Functions;
  Row.Better += Rise < -Noise;
  Row.Worse += Rise > Noise;
  Row.Old += Old;
  Row.New += New;
  if (Rise <= (Worst ? Worst->New.cost() - Worst->Old.cost() : Noise))
    return false;
  Worst = {Function, Index, Old, New};
  return true;
}

bool Comparison::hasBroken() const {
  return any_of(make_second_range(Signatures),
                [](const Signature &S) { return S.Broke; });
}

uint64_t Comparison::numUndecided() const {
  uint64_t Sum = 0;
  for (const auto &[Reason, Count] : Undecided)
    Sum += Count;
  return Sum;
}

std::vector<std::string> Comparison::gaps() const {
  std::vector<LaneCount> Counts;
  Counts.reserve(Lanes.size());
  for (const Lane &Row : Lanes)
    Counts.push_back({Row.Target, Row.Allocator, Row.Cases, Row.Undecided});
  return findGaps(Counts, Expected, "compared");
}

namespace {

/// One of the lists that signatures fall into. One may be in the first two.
struct Group {
  StringRef Key;
  StringRef Heading;
  uint64_t (*Count)(const Comparison::Signature &);
  std::string Comparison::Signature::*File;
};

const Group Groups[] = {
    {"broke", "Broke", [](const auto &S) { return S.Broke; },
     &Comparison::Signature::BrokeFile},
    {"fixed", "Fixed", [](const auto &S) { return S.Fixed; },
     &Comparison::Signature::FixedFile},
    {"shared", "Where neither is proved right",
     [](const auto &S) {
       return S.Broke || S.Fixed ? 0 : std::max(S.OnOld, S.OnNew);
     },
     nullptr}};

std::string change(double Old, double New) {
  if (std::abs(New - Old) <= Noise)
    return "same";
  return Old ? formatv("{0}{1:P1}", New > Old ? "+" : "", New / Old - 1).str()
             : formatv("+{0:F1}", New).str();
}

std::string changes(const Quality &Old, const Quality &New) {
  return formatv("spills {0:F1} to {1:F1}, reloads {2:F1} to {3:F1}, copies "
                 "{4:F1} to {5:F1}, frame {6:F0} to {7:F0} bytes",
                 Old.Spills, New.Spills, Old.Reloads, New.Reloads, Old.Copies,
                 New.Copies, Old.FrameBytes, New.FrameBytes);
}

void printQuality(raw_ostream &OS, const Comparison &C) {
  const char *Layout =
      "{0,-8} {1,-9} {2,9} {3,7} {4,6} {5,8} {6,8} {7,8} {8,8}\n";
  OS << formatv(Layout, "target", "allocator", "functions", "better", "worse",
                "spills", "reloads", "copies", "frame");
  for (const Comparison::Lane &Row : C.Lanes)
    OS << formatv(Layout, Row.Target, Row.Allocator, Row.Functions, Row.Better,
                  Row.Worse, change(Row.Old.Spills, Row.New.Spills),
                  change(Row.Old.Reloads, Row.New.Reloads),
                  change(Row.Old.Copies, Row.New.Copies),
                  change(Row.Old.FrameBytes, Row.New.FrameBytes));
  if (!C.Worst)
    return;
  const Comparison::Regression &R = *C.Worst;
  OS << formatv("\nWorst regression: {0} ({1}, {2})\n  {3}\n", R.Function,
                C.Lanes[R.Lane].Target, C.Lanes[R.Lane].Allocator,
                changes(R.Old, R.New));
  if (R.Instructions)
    OS << formatv("  reduced from {0} instructions to {1}:\n  {2}\n",
                  R.InstructionsBefore, R.Instructions,
                  changes(R.ReducedOld, R.ReducedNew));
  OS << "  " << R.Path << '\n';
}

} // namespace

void Comparison::print(raw_ostream &OS) const {
  printQuality(OS, *this);
  for (const Group &List : Groups) {
    std::string Lines;
    for (const auto &[ID, S] : Signatures) {
      if (!List.Count(S))
        continue;
      Lines += formatv("{0,8} x {1}\n           in all, {2} old and {3} new",
                       List.Count(S), S.First.title(), S.OnOld, S.OnNew);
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
  OS << formatv("\n{0} cases in {1:F0} s, seed {2}: ", Cases, Seconds, Seed);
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
      {"old", OldVersion}, {"new", NewVersion},  {"seed", Seed},
      {"cases", Cases},    {"seconds", Seconds}, {"undecided", numUndecided()},
      {"worst", nullptr},  {"gaps", gaps()},     {"avoided", Avoided}};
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
            {"path", List.File ? jsonText(S.*List.File) : nullptr}});
    Fields[List.Key] = std::move(Entries);
  }
  json::Array Rows;
  for (const Lane &Row : Lanes)
    Rows.push_back(json::Object{{"target", Row.Target},
                                {"allocator", jsonText(Row.Allocator)},
                                {"cases", Row.Cases},
                                {"undecided", Row.Undecided},
                                {"functions", Row.Functions},
                                {"better", Row.Better},
                                {"worse", Row.Worse},
                                {"old", Row.Old},
                                {"new", Row.New}});
  Fields["quality"] = std::move(Rows);
  if (!Worst)
    return Fields;
  json::Value Reduction = nullptr;
  if (Worst->Instructions)
    Reduction = json::Object{{"instructions_before", Worst->InstructionsBefore},
                             {"instructions", Worst->Instructions},
                             {"old", Worst->ReducedOld},
                             {"new", Worst->ReducedNew}};
  Fields["worst"] =
      json::Object{{"function", Worst->Function},
                   {"target", Lanes[Worst->Lane].Target},
                   {"allocator", jsonText(Lanes[Worst->Lane].Allocator)},
                   {"old", Worst->Old},
                   {"new", Worst->New},
                   {"path", jsonText(Worst->Path)},
                   {"reduction", std::move(Reduction)}};
  return Fields;
}

} // namespace rafuzz
