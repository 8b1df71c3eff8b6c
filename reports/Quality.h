// How good an allocation is, and how sure one can be that it has changed.

#ifndef RAFUZZ_REPORTS_QUALITY_H
#define RAFUZZ_REPORTS_QUALITY_H

#include "llvm/Support/JSON.h"

namespace rafuzz {

struct Quality {
  /// Each instruction counts as often as LLVM expects it to run in one call.
  double Spills = 0, Reloads = 0, Copies = 0;
  /// Each counts once.
  double SpillCount = 0, ReloadCount = 0, CopyCount = 0;
  double FrameBytes = 0;

  /// The weights are those of LLVM's own score for allocations.
  static constexpr double ReloadWeight = 4, CopyWeight = 0.2;
  double spillCost() const { return Spills + ReloadWeight * Reloads; }
  double cost() const { return spillCost() + CopyWeight * Copies; }
  Quality &operator+=(const Quality &Other);
};
llvm::json::Value toJSON(const Quality &Q);
bool fromJSON(const llvm::json::Value &Value, Quality &Q, llvm::json::Path P);

/// Of one measure's total, from a sample of functions.
class Change {
public:
  /// Smaller differences are the rounding of block frequencies.
  static constexpr double Noise = 0.01;

  void add(double Old, double New);
  uint64_t numChanged() const { return NumChanged; }
  /// Holds the relative change, for code like the sample, 19 times in 20.
  /// Nothing if too few functions have changed to tell.
  std::optional<std::pair<double, double>> interval() const;

private:
  uint64_t NumFunctions = 0, NumChanged = 0;
  /// Sums over the functions, of their old values and their rises.
  double Old = 0, Rise = 0, OldSquared = 0, RiseSquared = 0, Product = 0;
};

} // namespace rafuzz

#endif
