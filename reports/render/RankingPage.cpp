#include "reports/render/Quoting.h"
#include "reports/render/Render.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <cmath>

using namespace llvm;

namespace rafuzz {
namespace {

/// Allocators differ by factors, so it is logarithmic.
class Axis {
public:
  Axis(ArrayRef<double> Figures, double From, double To) : From(From), To(To) {
    for (double Each : Figures) {
      Low = std::min(Low, std::floor(4 * scaled(Each) - 0.2) / 4);
      High = std::max(High, std::ceil(4 * scaled(Each) + 0.2) / 4);
    }
  }

  double placeOf(double Figure) const {
    return From + (To - From) * (scaled(Figure) - Low) / (High - Low);
  }
  std::vector<double> ticks() const {
    std::vector<double> All;
    for (int Power = std::floor(Low); Power <= High; ++Power)
      for (double Digit : {1, 2, 5})
        if (double Tick = Digit * std::pow(10, Power);
            Tick >= 1 && scaled(Tick) >= Low && scaled(Tick) <= High)
          All.push_back(Tick);
    return All;
  }

private:
  static double scaled(double Figure) {
    return std::log10(std::max(Figure, 1.0));
  }

  double From, To;
  double Low = INFINITY, High = -INFINITY;
};

void renderPlot(raw_ostream &OS, const Ranking::Table &Shown) {
  constexpr double Left = 44, Right = 440, Top = 8, Bottom = 250;
  std::vector<double> Times, Costs;
  for (const Ranking::Entry &Each : Shown.Entries) {
    Times.push_back(Each.medianMicroseconds());
    Costs.push_back(Shown.spillCostOf(Each));
  }
  Axis Across(Times, Left, Right), Up(Costs, Bottom, Top);
  OS << "<figure style='width:500px'><figcaption>Spill cost over microseconds "
        "for a function</figcaption><svg viewBox='0 0 500 272' role='img'>\n";
  for (double Tick : Across.ticks())
    OS << formatv("<path d='M{0:F1} {1}V{2}' stroke='#8884'/><text x='{0:F1}' "
                  "y='{3}' text-anchor='middle'>{4}</text>\n",
                  Across.placeOf(Tick), Top, Bottom, Bottom + 16,
                  grouped(Tick));
  for (double Tick : Up.ticks())
    OS << formatv("<path d='M{1} {0:F1}H{2}' stroke='#8884'/><text y='{0:F1}' "
                  "x='{3}' dy='4' text-anchor='end'>{4}</text>\n",
                  Up.placeOf(Tick), Left, Right, Left - 6, grouped(Tick));
  for (auto [Each, Time, Cost] : zip(Shown.Entries, Times, Costs))
    OS << formatv("<circle cx='{0:F1}' cy='{1:F1}' r='4' fill='{2}'/><text "
                  "x='{0:F1}' y='{1:F1}' dx='7' dy='4'>{3}</text>\n",
                  Across.placeOf(Time), Up.placeOf(Cost),
                  Each.Verdicts.findings() ? "var(--red)" : "#2f81f7",
                  markup(Each.Allocator));
  OS << "</svg></figure>\n";
}

std::string linkTo(const Ranking::Specimen &Kept) {
  return formatv("<a href='{0}'>{1} instructions</a>",
                 markup(sys::path::filename(Kept.Path)), Kept.Instructions);
}

void renderTable(raw_ostream &OS, const Ranking::Table &Shown) {
  auto Row = [&](StringRef Tag, const auto &Cells) {
    OS << "<tr>";
    for (auto [Column, Text] : enumerate(Cells))
      OS << formatv("<{0}{1}>{2}", Tag,
                    Column && Column + 1 < Cells.size() ? " class='number'"
                                                        : "",
                    markup(Text));
  };
  OS << "<div class='scroll'><table class='list'>";
  Row("th", Ranking::Table::Headings);
  OS << "<th>worst case\n";
  for (const Ranking::Entry &Each : Shown.Entries) {
    Row("td", Shown.cellsOf(Each));
    OS << "<td>" << (Each.Worst ? linkTo(*Each.Worst) : "") << '\n';
  }
  OS << "</table></div>\n";
}

} // namespace

std::string renderPage(const Ranking &All) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << pageHead()
     << "<title>rafuzz: allocators side by side</title>\n"
        "<h1>rafuzz: allocators side by side</h1>\n<p class='muted'>Spill cost "
        "and moves are for 100 instructions that run, and a reload counts as "
        "four spills. The distance is the spill cost of the small functions, "
        "over the least possible. Red marks an allocator with findings. Seed "
     << All.Seed << ".</p>\n";
  for (const Ranking::Table &Each : All.Tables) {
    OS << "<h2>" << markup(Each.Target) << "</h2>\n<p class='muted'>"
       << Each.basis() << "</p>\n<div class='row'>";
    renderTable(OS, Each);
    if (Each.NumCommon)
      renderPlot(OS, Each);
    OS << "</div>\n";
    for (const Ranking::Entry &Own : Each.Entries)
      for (const Ranking::Specimen &Failure : make_second_range(Own.Failures))
        OS << formatv("<h3>{0} &times; {1}</h3>\n<p>{2}</p>\n<pre>{3}</pre>\n",
                      Failure.Count, markup(Failure.What.title()),
                      linkTo(Failure), markup(diagnosticText(Failure.What)));
  }
  return Text + "</html>\n";
}

} // namespace rafuzz
