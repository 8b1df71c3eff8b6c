// What several allocators made of the same neutral problems.

#ifndef RAFUZZ_REPORTS_RANKING_H
#define RAFUZZ_REPORTS_RANKING_H

#include "reports/Outcome.h"
#include "reports/Tally.h"

namespace rafuzz {

struct Ranking {
  /// One function, through every allocator.
  struct Heat {
    /// Of its case.
    uint64_t Number = 0;
    /// Its own instructions that run in one call.
    double Executed = 0;
    bool IsSmall = false;
    /// The least spill cost, if it is small and Z3 found that.
    std::optional<double> Least = std::nullopt;
    /// By allocator.
    std::vector<Outcome> Outcomes = {};
    std::vector<double> Seconds = {};
  };

  /// A function that is kept as a file.
  struct Specimen {
    uint64_t Number = 0;
    Outcome What;
    /// Of a failure: how many functions have it.
    uint64_t Count = 1;
    /// Of a right answer: its spill cost beyond the least, for each instruction
    /// that runs.
    double Excess = 0;
    std::string Path = {};
    uint64_t Instructions = 0;
  };

  /// Each cost is for one instruction that runs, so that functions count alike.
  struct Entry {
    std::string Allocator;
    Tally Verdicts = {};
    std::vector<double> Seconds = {};
    /// Sums over the functions that every allocator got right.
    double SpillCost = 0, Moves = 0;
    /// The same over those whose least cost is known, and how many have it.
    double SpillCostOfSolved = 0;
    uint64_t NumOptimal = 0;
    std::optional<Specimen> Worst = std::nullopt;
    /// By ID.
    std::map<std::string, Specimen> Failures = {};

    double medianMicroseconds() const;
  };

  struct Table {
    std::string Target;
    std::vector<Entry> Entries = {};
    uint64_t NumFunctions = 0;
    /// Those that all got right, the small ones of these, and those of the
    /// small ones whose least cost is known.
    uint64_t NumCommon = 0, NumSmall = 0, NumSolved = 0;
    double LeastCost = 0;

    void add(Heat Next);
    /// For 100 instructions that run.
    double spillCostOf(const Entry &Of) const;
    double movesOf(const Entry &Of) const;
    /// How many times the least cost. Nothing if that is zero.
    std::optional<double> distanceOf(const Entry &Of) const;

    static constexpr std::array Headings = {
        "allocator", "spill cost",   "moves",   "distance",
        "optimal",   "microseconds", "verdicts"};
    std::array<std::string, Headings.size()> cellsOf(const Entry &Of) const;
    /// What the figures are of, in a sentence.
    std::string basis() const;
  };

  uint64_t Seed = 0;
  std::vector<Table> Tables;

  Tally verdicts() const;
  void print(llvm::raw_ostream &OS) const;
  llvm::json::Object json() const;
};

llvm::json::Value toJSON(const Ranking::Heat &H);
bool fromJSON(const llvm::json::Value &Value, Ranking::Heat &H,
              llvm::json::Path P);

} // namespace rafuzz

#endif
