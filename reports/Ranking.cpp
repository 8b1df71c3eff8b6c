#include "reports/Ranking.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

/// Z3 works on rounded frequencies.
static constexpr double Rounding = 1e-3;

json::Value toJSON(const Ranking::Heat &H) {
  return json::Object{{"case", H.Number},       {"executed", H.Executed},
                      {"small", H.IsSmall},     {"least", H.Least},
                      {"outcomes", H.Outcomes}, {"seconds", H.Seconds}};
}

bool fromJSON(const json::Value &Value, Ranking::Heat &H, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("case", H.Number) &&
         Fields.map("executed", H.Executed) && Fields.map("small", H.IsSmall) &&
         Fields.map("least", H.Least) && Fields.map("outcomes", H.Outcomes) &&
         Fields.map("seconds", H.Seconds);
}

double Ranking::Entry::medianMicroseconds() const {
  std::vector<double> Sorted = Seconds;
  sort(Sorted);
  return Sorted.empty() ? 0 : 1e6 * Sorted[Sorted.size() / 2];
}

void Ranking::Table::add(Heat Next) {
  ++NumFunctions;
  for (auto [Own, O] : zip_equal(Entries, Next.Outcomes)) {
    if (O.isCorrect() && Next.Least &&
        O.Measured->spillCost() < *Next.Least - Rounding)
      static_cast<Judgement &>(O) = {
          Verdict::Unknown,
          "an answer costs less than the least possible",
          {},
          /*IsOracleFault=*/true};
    Own.Verdicts.add(O.Result);
    if (O.isCorrect())
      continue;
    auto [Known, IsNew] = Own.Failures.try_emplace(O.id(), Next.Number, O);
    if (!IsNew && Next.Number < Known->second.Number)
      Known->second = {Next.Number, O, Known->second.Count};
    Known->second.Count += !IsNew;
  }
  if (!all_of(Next.Outcomes, std::mem_fn(&Outcome::isCorrect)))
    return;
  ++NumCommon;
  NumSmall += Next.IsSmall;
  NumSolved += Next.Least.has_value();
  LeastCost += Next.Least.value_or(0) / Next.Executed;
  for (auto [Own, O, Seconds] :
       zip_equal(Entries, Next.Outcomes, Next.Seconds)) {
    double Cost = O.Measured->spillCost();
    Own.Seconds.push_back(Seconds);
    Own.SpillCost += Cost / Next.Executed;
    Own.Moves += O.Measured->Copies / Next.Executed;
    if (!Next.Least)
      continue;
    Own.SpillCostOfSolved += Cost / Next.Executed;
    double Excess = (Cost - *Next.Least) / Next.Executed;
    if (Cost <= *Next.Least + Rounding)
      ++Own.NumOptimal;
    else if (!Own.Worst || Excess > Own.Worst->Excess)
      Own.Worst = {Next.Number, O, 1, Excess};
  }
}

double Ranking::Table::spillCostOf(const Entry &Of) const {
  return 100 * Of.SpillCost / std::max<uint64_t>(NumCommon, 1);
}

double Ranking::Table::movesOf(const Entry &Of) const {
  return 100 * Of.Moves / std::max<uint64_t>(NumCommon, 1);
}

std::optional<double> Ranking::Table::distanceOf(const Entry &Of) const {
  return LeastCost > 0 ? std::optional(Of.SpillCostOfSolved / LeastCost)
                       : std::nullopt;
}

std::array<std::string, Ranking::Table::Headings.size()>
Ranking::Table::cellsOf(const Entry &Of) const {
  auto Cell = [](bool IsKnown, const char *Format, double Figure) {
    return IsKnown ? formatv(Format, Figure).str() : "-";
  };
  return {Of.Allocator,
          Cell(NumCommon, "{0:F1}", spillCostOf(Of)),
          Cell(NumCommon, "{0:F1}", movesOf(Of)),
          Cell(LeastCost > 0, "{0:F2}", distanceOf(Of).value_or(0)),
          Cell(NumSolved, "{0:P0}",
               double(Of.NumOptimal) / std::max<uint64_t>(NumSolved, 1)),
          Cell(NumCommon, "{0:F0}", Of.medianMicroseconds()),
          Of.Verdicts.str()};
}

std::string Ranking::Table::basis() const {
  return formatv("All got {0} of {1} functions right. {2} of those are small, "
                 "and Z3 found the least cost of {3}.",
                 NumCommon, NumFunctions, NumSmall, NumSolved);
}

Tally Ranking::verdicts() const {
  Tally All;
  for (const Table &Each : Tables)
    for (const Entry &Own : Each.Entries)
      All += Own.Verdicts;
  return All;
}

void Ranking::print(raw_ostream &OS) const {
  auto Row = [&](const auto &Cells) {
    OS << formatv("{0,-14} {1,10} {2,7} {3,9} {4,8} {5,13}  {6}\n", Cells[0],
                  Cells[1], Cells[2], Cells[3], Cells[4], Cells[5], Cells[6]);
  };
  for (const Table &Each : Tables) {
    OS << Each.Target << ": " << Each.basis() << '\n';
    Row(Table::Headings);
    for (const Entry &Own : Each.Entries)
      Row(Each.cellsOf(Own));
    for (const Entry &Own : Each.Entries)
      for (const Specimen &Failure : make_second_range(Own.Failures))
        OS << formatv("{0,8} x {1}{2}\n           {3}\n", Failure.Count,
                      Failure.What.IsOracleFault ? "INTERNAL ERROR, " : "",
                      Failure.What.title(), Failure.Path);
    OS << '\n';
  }
  OS << "Spill cost and moves are for 100 instructions that run. The distance "
        "is the spill cost\nof the small functions, over the least possible. "
        "Seed "
     << Seed << ".\n";
}

static json::Value describe(const Ranking::Specimen &S) {
  json::Object Fields = std::move(*toJSON(S.What).getAsObject());
  Fields["path"] = jsonText(S.Path);
  Fields["instructions"] = S.Instructions;
  if (S.What.isCorrect())
    Fields["excess"] = 100 * S.Excess;
  else
    Fields["count"] = S.Count;
  return Fields;
}

json::Object Ranking::json() const {
  json::Array Targets;
  for (const Table &Each : Tables) {
    json::Array Rows;
    for (const Entry &Own : Each.Entries) {
      json::Array Failures;
      for (const Specimen &Failure : make_second_range(Own.Failures))
        Failures.push_back(describe(Failure));
      auto IfAny = [&](double Figure) {
        return Each.NumCommon ? std::optional(Figure) : std::nullopt;
      };
      Rows.push_back(
          json::Object{{"allocator", jsonText(Own.Allocator)},
                       {"verdicts", Own.Verdicts.json()},
                       {"spill_cost", IfAny(Each.spillCostOf(Own))},
                       {"moves", IfAny(Each.movesOf(Own))},
                       {"microseconds", IfAny(Own.medianMicroseconds())},
                       {"distance", Each.distanceOf(Own)},
                       {"optimal", Own.NumOptimal},
                       {"worst", Own.Worst ? describe(*Own.Worst) : nullptr},
                       {"failures", std::move(Failures)}});
    }
    Targets.push_back(json::Object{{"target", jsonText(Each.Target)},
                                   {"functions", Each.NumFunctions},
                                   {"right_in_all", Each.NumCommon},
                                   {"small", Each.NumSmall},
                                   {"solved", Each.NumSolved},
                                   {"allocators", std::move(Rows)}});
  }
  return json::Object{{"seed", Seed}, {"targets", std::move(Targets)}};
}

} // namespace rafuzz
