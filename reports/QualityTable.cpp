// The part of a comparison that is about the quality of allocations.

#include "reports/Comparison.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

namespace {

constexpr size_t FunctionsListed = 10;

struct Measure {
  StringRef Key;
  StringRef Label;
  double (*Of)(const Quality &);
};
const Measure Measures[] = {
    {"spill_count", "spills", [](const Quality &Q) { return Q.SpillCount; }},
    {"reload_count", "reloads", [](const Quality &Q) { return Q.ReloadCount; }},
    {"copy_count", "copies", [](const Quality &Q) { return Q.CopyCount; }},
    {"frame_bytes", "frame bytes",
     [](const Quality &Q) { return Q.FrameBytes; }},
    {"cost", "weighted cost", [](const Quality &Q) { return Q.cost(); }}};

std::string percent(double Share) {
  return formatv("{0}{1:P1}", Share > 0 ? "+" : "", Share);
}

std::string describeChange(double Old, double New, const Change &Seen) {
  if (!Seen.numChanged())
    return "same";
  std::string Text = Old ? percent(New / Old - 1) : "more";
  auto Range = Seen.interval();
  if (!Range)
    return formatv("{0}, in too few functions to tell: {1}", Text,
                   Seen.numChanged());
  return formatv("{0} ({1} to {2}){3}", Text, percent(Range->first),
                 percent(Range->second),
                 Range->first <= 0 && Range->second >= 0
                     ? ", which may be chance: the sample is too small"
                     : "");
}

std::string describeBoth(const Quality &Old, const Quality &New) {
  std::string Text;
  for (const Measure &Each : Measures)
    if (std::abs(Each.Of(New) - Each.Of(Old)) > Change::Noise)
      Text += formatv("{0}{1} {2:F0} to {3:F0}", Text.empty() ? "" : ", ",
                      Each.Label, Each.Of(Old), Each.Of(New));
  return Text;
}

/// The greatest rise first.
std::vector<Comparison::Function>
byRise(std::vector<Comparison::Function> All) {
  sort(All, [](const auto &A, const auto &B) {
    return std::tuple(B.rise(), A.File, A.Name) <
           std::tuple(A.rise(), B.File, B.Name);
  });
  return All;
}

} // namespace

bool Comparison::addQuality(const Function &Both) {
  Pairing &Row = Pairings[Both.Pairing];
  ++Row.Functions;
  Row.Better += Both.rise() < -Change::Noise;
  Row.Worse += Both.rise() > Change::Noise;
  Row.Old += Both.Old;
  Row.New += Both.New;
  for (const Measure &Each : Measures)
    Row.Changes[Each.Key].add(Each.Of(Both.Old), Each.Of(Both.New));
  if (!Both.File.empty() && !describeBoth(Both.Old, Both.New).empty())
    Changed.push_back(Both);
  if (Both.rise() <= (Worst ? Worst->rise() : Change::Noise))
    return false;
  Worst = {Both};
  return true;
}

void Comparison::printQuality(raw_ostream &OS) const {
  for (const Pairing &Row : Pairings) {
    bool HasChanged = any_of(make_second_range(Row.Changes),
                             std::mem_fn(&Change::numChanged));
    OS << formatv(
        "{0}, {1}: {5} cases; of {2} measured, {3} better and {4} worse\n",
        Row.Target, Row.Allocator, Row.Functions, Row.Better, Row.Worse,
        Row.Cases);
    for (const Measure &Each : Measures)
      if (double Old = Each.Of(Row.Old), New = Each.Of(Row.New); HasChanged)
        OS << formatv("  {0,-13} {1,10:F0} to {2,10:F0}  {3}\n", Each.Label,
                      Old, New,
                      describeChange(Old, New, Row.Changes.at(Each.Key)));
  }
  std::vector<Function> Sorted = byRise(Changed);
  for (StringRef Heading : {"Worse", "Better"}) {
    auto Listed =
        ArrayRef(Sorted)
            .take_front(FunctionsListed)
            .take_while([&](const Function &Each) {
              return (Heading == "Worse" ? Each.rise() : -Each.rise()) >
                     Change::Noise;
            });
    if (!Listed.empty())
      OS << '\n' << Heading << ", by weighted cost:\n";
    for (const Function &Each : Listed)
      OS << formatv("  {0} ({1})\n    {2}\n", demangle(Each.Name), Each.File,
                    describeBoth(Each.Old, Each.New));
    std::ranges::reverse(Sorted);
  }
  if (!Worst || Worst->Path.empty())
    return;
  OS << formatv("\nWorst regression: {0} ({1}, {2})\n  {3}\n", Worst->Name,
                Pairings[Worst->Pairing].Target,
                Pairings[Worst->Pairing].Allocator,
                describeBoth(Worst->Old, Worst->New));
  if (Worst->Instructions)
    OS << formatv("  reduced from {0} instructions to {1}:\n  {2}\n",
                  Worst->InstructionsBefore, Worst->Instructions,
                  describeBoth(Worst->ReducedOld, Worst->ReducedNew));
  OS << "  " << Worst->Path << '\n';
}

void Comparison::addQualityTo(json::Object &Fields) const {
  json::Array Rows;
  for (const Pairing &Row : Pairings) {
    json::Object Intervals;
    for (const auto &[Key, Seen] : Row.Changes)
      if (auto Range = Seen.interval())
        Intervals[Key] = json::Array{Range->first, Range->second};
      else
        Intervals[Key] = nullptr;
    Rows.push_back(json::Object{{"target", Row.Target},
                                {"allocator", jsonText(Row.Allocator)},
                                {"cases", Row.Cases},
                                {"undecided", Row.Undecided},
                                {"same", Row.Same},
                                {"functions", Row.Functions},
                                {"better", Row.Better},
                                {"worse", Row.Worse},
                                {"old", Row.Old},
                                {"new", Row.New},
                                {"intervals", std::move(Intervals)}});
  }
  Fields["quality"] = std::move(Rows);
  auto Describe = [&](const Function &Each) -> json::Value {
    return json::Object{
        {"function", jsonText(Each.Name)},
        {"file", jsonText(Each.File)},
        {"target", Pairings[Each.Pairing].Target},
        {"allocator", jsonText(Pairings[Each.Pairing].Allocator)},
        {"old", Each.Old},
        {"new", Each.New}};
  };
  Fields["changed"] = json::Array(map_range(byRise(Changed), Describe));
  Fields["worst"] = nullptr;
  if (!Worst)
    return;
  json::Object Own = std::move(*Describe(*Worst).getAsObject());
  Own["path"] = jsonText(Worst->Path);
  Own["reduction"] = nullptr;
  if (Worst->Instructions)
    Own["reduction"] =
        json::Object{{"instructions_before", Worst->InstructionsBefore},
                     {"instructions", Worst->Instructions},
                     {"old", Worst->ReducedOld},
                     {"new", Worst->ReducedNew}};
  Fields["worst"] = std::move(Own);
}

} // namespace rafuzz
