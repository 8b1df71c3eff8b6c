// The pictures of the page.

#include "reports/render/Quoting.h"
#include "reports/render/Render.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace llvm;

namespace rafuzz {
namespace {

struct Point {
  double Seconds;
  uint64_t Count;
};

std::string durationText(double Seconds) {
  if (Seconds < 120)
    return formatv("{0:F1} s", Seconds);
  if (Seconds < 7200)
    return formatv("{0:F0} min", Seconds / 60);
  return formatv("{0:F1} h", Seconds / 3600);
}

void renderCurve(raw_ostream &OS, StringRef Caption, ArrayRef<Point> Points) {
  constexpr double Width = 300, Height = 90;
  Point Last = Points.back();
  std::string Line;
  for (Point Each : Points)
    Line += formatv(
        "{0:F1},{1:F1} ", Width * Each.Seconds / std::max(Last.Seconds, 1e-3),
        Height - Height * Each.Count / std::max<uint64_t>(Last.Count, 1));
  OS << formatv(
      "<figure><figcaption>{0}</figcaption><svg viewBox='-2 -14 304 122' "
      "role='img'><polygon points='{1}{2},{3}'/><polyline points='{1}'/>"
      "<text y='-3' x='{2}' text-anchor='end'>{4}</text>"
      "<text y='104'>0</text>"
      "<text y='104' x='{2}' text-anchor='end'>{5}</text></svg></figure>\n",
      Caption, Line, Width, Height, grouped(Last.Count),
      durationText(Last.Seconds));
}

/// "%5[0-3]" for "bytes 0-3 of %5", in each part of a cell.
std::string compact(StringRef Value) {
  std::vector<std::string> Parts;
  for (StringRef Part : split(Value, " | ")) {
    std::string Owner =
        Part.consume_back(" from the caller") ? "caller's " : "";
    auto [Bytes, Whole] = Part.split(" of ");
    if (Bytes.consume_front("bytes ") || Bytes.consume_front("byte "))
      Parts.push_back(Owner + (Whole + "[" + Bytes + "]").str());
    else
      Parts.push_back(Owner + Part.str());
  }
  return join(Parts, " | ");
}

} // namespace

// Campaigns are laid end to end, so that the days between them take no room.
void renderProgress(raw_ostream &OS, const History &All) {
  std::vector<Point> Cases = {{0, 0}}, Findings = {{0, 0}};
  std::set<std::string> Seen;
  for (const RunRecord &Run : All.Campaigns) {
    Point Start = Cases.back();
    for (const RunRecord::Sample &Each : Run.Timeline)
      Cases.push_back({Start.Seconds + Each.Seconds, Start.Count + Each.Cases});
    for (const CampaignSummary::Signature &S : Run.Summary.Signatures)
      if (isFinding(S.First.Result) && Seen.insert(S.First.id()).second) {
        double At = std::min(Start.Seconds + S.Seconds, Cases.back().Seconds);
        append_values(Findings, Point{At, Seen.size() - 1},
                      Point{At, Seen.size()});
      }
  }
  Findings.push_back({Cases.back().Seconds, Seen.size()});
  renderCurve(OS, "Cases over fuzzing time", Cases);
  renderCurve(OS, "Distinct findings over fuzzing time", Findings);
}

// A value that stays in its place is one tall cell, as a live range is drawn.
void renderValues(raw_ostream &OS, const ValueTrace &Values) {
  ArrayRef<ValueTrace::Row> Rows = Values.Rows;
  OS << "<div class='scroll'><table class='values'><tr><th><th>";
  for (const std::string &Location : Values.Locations)
    OS << "<th>" << markup(Location);
  std::map<std::string, unsigned> Hues;
  for (auto [Index, Row] : enumerate(Rows)) {
    bool IsLast = Index + 1 == Rows.size();
    OS << (IsLast ? "\n<tr class='guilty'><th>" : "\n<tr><th>")
       << (Index && Rows[Index - 1].Block == Row.Block ? "" : markup(Row.Block))
       << "<th class='code'>" << markup(Row.Instruction);
    for (auto [Column, Cell] : enumerate(Row.Cells)) {
      bool IsWrong = Values.WrongLocation == int(Column);
      auto Continues = [&](size_t At) {
        return At && At < Rows.size() - IsWrong &&
               Rows[At].Cells[Column].Value == Rows[At - 1].Cells[Column].Value;
      };
      if (Continues(Index))
        continue;
      size_t Height = 1;
      while (Continues(Index + Height))
        ++Height;
      // Steps of 47 degrees keep neighbours apart, and stay clear of red.
      unsigned Hue = Hues.try_emplace(Cell.Value, 170 + Hues.size() * 47 % 140)
                         .first->second;
      StringRef Class = IsLast && IsWrong    ? "wrong"
                        : Cell.IsWanted      ? "wanted"
                        : Cell.Value.empty() ? "empty"
                                             : "held";
      OS << formatv("<td rowspan='{0}' class='{1}' style='--hue:{2}'>{3}",
                    Height, Class, Hue,
                    Class == "wrong" && Cell.Value.empty()
                        ? "undefined"
                        : markup(compact(Cell.Value)));
    }
  }
  OS << "\n</table></div>\n<p class='legend'>Each row shows the registers and "
        "slots after its instruction, in the input's names, lowest bytes "
        "first.";
  if (Values.WrongLocation)
    OS << " The last instruction reads <span class='wrong'>this</span> and "
          "should read <span class='wanted'>this</span>.";
  OS << "</p>\n";
}

} // namespace rafuzz
