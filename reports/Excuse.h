// Why a failing case is no news.

#ifndef RAFUZZ_REPORTS_EXCUSE_H
#define RAFUZZ_REPORTS_EXCUSE_H

#include "llvm/Support/JSON.h"

namespace rafuzz {

struct Excuse {
  /// From the gravest failure to the least.
  enum Kind : uint8_t {
    None,
    /// The catalogue's test for one of its bugs holds.
    KnownBug,
    /// The reference compiler fails alike on the same function.
    Reference,
    /// The failure did not come again.
    Flaky,
  } Is = None;
  /// Of a known bug, as the catalogue had it at the time.
  std::string Name = {}, Summary = {}, Versions = {}, Upstream = {};
  bool IsFixed = false;

  explicit operator bool() const { return Is != None; }
  bool isSameAs(const Excuse &Other) const {
    return Is == Other.Is && Name == Other.Name;
  }
  /// One line. Empty for none.
  std::string str() const;
};

/// How many cases had each excuse.
struct ExcusedCases {
  struct Share {
    Excuse Why;
    uint64_t Count = 0;
  };
  std::vector<Share> Shares;

  /// No excuse counts for nothing.
  void add(const Excuse &Why, uint64_t Count = 1);
  uint64_t total() const;
  uint64_t count(Excuse::Kind Wanted) const;
};

llvm::json::Value toJSON(const Excuse &Why);
bool fromJSON(const llvm::json::Value &Value, Excuse &Why, llvm::json::Path P);
llvm::json::Value toJSON(const ExcusedCases::Share &Each);
bool fromJSON(const llvm::json::Value &Value, ExcusedCases::Share &Each,
              llvm::json::Path P);

} // namespace rafuzz

#endif
