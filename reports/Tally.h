// How often each verdict was given.

#ifndef RAFUZZ_REPORTS_TALLY_H
#define RAFUZZ_REPORTS_TALLY_H

#include "oracles/Verdict.h"

#include "llvm/Support/JSON.h"

#include <array>

namespace rafuzz {

class Tally {
public:
  static constexpr size_t NumVerdicts = size_t(Verdict::Unknown) + 1;

  void add(Verdict V, uint64_t Count = 1) { Counts[size_t(V)] += Count; }
  Tally &operator+=(const Tally &Other);

  uint64_t operator[](Verdict V) const { return Counts[size_t(V)]; }
  uint64_t total() const;
  uint64_t findings() const;

  /// "12 correct, 1 wrong"
  std::string str() const;
  /// Has every verdict, also those never given.
  llvm::json::Object json() const;

private:
  std::array<uint64_t, NumVerdicts> Counts = {};
};

bool fromJSON(const llvm::json::Value &Value, Tally &T, llvm::json::Path P);

} // namespace rafuzz

#endif
