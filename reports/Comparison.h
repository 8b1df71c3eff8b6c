// What two compilers made of the same cases.

#ifndef RAFUZZ_REPORTS_COMPARISON_H
#define RAFUZZ_REPORTS_COMPARISON_H

#include "reports/Gaps.h"
#include "reports/Outcome.h"

#include <map>

namespace rafuzz {

/// Of an allocation. Each instruction counts as often as LLVM expects it to run
/// in one call.
struct Quality {
  double Spills = 0;
  double Reloads = 0;
  double Copies = 0;
  double FrameBytes = 0;

  /// With the weights of LLVM's own score for allocations.
  double cost() const { return Spills + 4 * Reloads + 0.2 * Copies; }
  Quality &operator+=(const Quality &Other);
};

llvm::json::Value toJSON(const Quality &Q);
bool fromJSON(const llvm::json::Value &Value, Quality &Q, llvm::json::Path P);

struct Comparison {
  struct Signature {
    Outcome First;
    /// All its cases on each compiler.
    uint64_t OnOld = 0;
    uint64_t OnNew = 0;
    /// Those that the other compiler gets right.
    uint64_t Broke = 0;
    uint64_t Fixed = 0;
    /// Files that fail on the one compiler and pass on the other.
    std::string BrokeFile = {};
    std::string FixedFile = {};
  };

  struct Lane {
    std::string Target;
    std::string Allocator;
    uint64_t Cases = 0;
    uint64_t Undecided = 0;
    /// These are sums over the functions that were measured on both.
    uint64_t Functions = 0;
    uint64_t Better = 0;
    uint64_t Worse = 0;
    Quality Old = {};
    Quality New = {};
  };

  /// The function whose cost rose most.
  struct Regression {
    std::string Function;
    unsigned Lane;
    Quality Old;
    Quality New;
    std::string Path = {};
    /// Of the file, if it was reduced.
    unsigned InstructionsBefore = 0;
    unsigned Instructions = 0;
    Quality ReducedOld = {};
    Quality ReducedNew = {};
  };

  std::string OldVersion;
  std::string NewVersion;
  uint64_t Seed = 0;
  uint64_t Cases = 0;
  /// `unknown` on either compiler, by reason.
  std::map<std::string, uint64_t> Undecided;
  double Seconds = 0;
  std::map<std::string, Signature> Signatures;
  std::vector<Lane> Lanes;
  std::optional<Regression> Worst;
  /// As in CampaignSummary.
  std::vector<std::string> Avoided;
  Expectation Expected = Expectation::EveryTarget;

  void add(unsigned Lane, const Outcome &Old, const Outcome &New);
  /// Returns whether this is the worst regression so far.
  bool add(unsigned Lane, const std::string &Function, const Quality &Old,
           const Quality &New);

  bool hasBroken() const;
  uint64_t numUndecided() const;
  std::vector<std::string> gaps() const;
  void print(llvm::raw_ostream &OS) const;
  llvm::json::Object json() const;
};

} // namespace rafuzz

#endif
