#include "reports/Quality.h"

#include <cmath>

using namespace llvm;

namespace rafuzz {

static constexpr std::pair<StringLiteral, double Quality::*> QualityFields[] = {
    {"spills", &Quality::Spills},
    {"reloads", &Quality::Reloads},
    {"copies", &Quality::Copies},
    {"spill_count", &Quality::SpillCount},
    {"reload_count", &Quality::ReloadCount},
    {"copy_count", &Quality::CopyCount},
    {"frame_bytes", &Quality::FrameBytes}};

Quality &Quality::operator+=(const Quality &Other) {
  for (auto [Name, Field] : QualityFields)
    this->*Field += Other.*Field;
  return *this;
}

json::Value toJSON(const Quality &Q) {
  json::Object Fields{{"cost", Q.cost()}};
  for (auto [Name, Field] : QualityFields)
    Fields[Name] = Q.*Field;
  return Fields;
}

bool fromJSON(const json::Value &Value, Quality &Q, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && all_of(QualityFields, [&](const auto &Each) {
           return Fields.map(Each.first, Q.*Each.second);
         });
}

/// With fewer, the mean of the rises is far from normal.
static constexpr uint64_t LeastChanged = 20;
static constexpr double NormalQuantile = 1.96;

void Change::add(double Was, double Is) {
  ++NumFunctions;
  NumChanged += std::abs(Is - Was) > Noise;
  Old += Was;
  Rise += Is - Was;
  OldSquared += Was * Was;
  RiseSquared += (Is - Was) * (Is - Was);
  Product += Was * (Is - Was);
}

// The usual variance of a ratio of two sums: that of the residuals, rise -
// ratio
// * old, over the square of the denominator.
std::optional<std::pair<double, double>> Change::interval() const {
  if (NumChanged < LeastChanged || Old <= 0)
    return std::nullopt;
  double Ratio = Rise / Old;
  double Residuals = std::max(0., RiseSquared - 2 * Ratio * Product +
                                      Ratio * Ratio * OldSquared);
  double Margin = NormalQuantile *
                  std::sqrt(Residuals * NumFunctions / (NumFunctions - 1)) /
                  Old;
  return std::pair(Ratio - Margin, Ratio + Margin);
}

} // namespace rafuzz
