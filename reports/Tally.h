// How often each verdict was given.

#ifndef RAFUZZ_REPORTS_TALLY_H
#define RAFUZZ_REPORTS_TALLY_H

#include "oracles/Verdict.h"

#include "llvm/Support/JSON.h"

#include <array>
#include <map>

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

/// By pass, in how many functions it was taken on trust.
using TrustTally = std::map<std::string, uint64_t>;
/// For the end of a summary's line: "; taken on trust: x86-fp-stackifier in 5"
std::string describeTrust(const TrustTally &Trusted);

bool fromJSON(const llvm::json::Value &Value, Tally &T, llvm::json::Path P);

} // namespace rafuzz

#endif
