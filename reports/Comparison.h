// What two compilers made of the same cases.

#ifndef RAFUZZ_REPORTS_COMPARISON_H
#define RAFUZZ_REPORTS_COMPARISON_H

#include "reports/Gaps.h"
#include "reports/Outcome.h"

#include <map>

namespace rafuzz {

struct Comparison {
  struct Signature {
    Outcome First;
    /// All its cases that were judged on each compiler.
    uint64_t OnOld = 0;
    uint64_t OnNew = 0;
    /// Those that the other compiler does not have. The first have no excuse.
    uint64_t Broke = 0;
    uint64_t Fixed = 0;
    ExcusedCases Excused = {};
    /// Files that fail on the one compiler and pass on the other.
    std::string BrokeFile = {};
    std::string FixedFile = {};
  };
  struct Pairing {
    std::string Target;
    std::string Allocator;
    uint64_t Cases = 0;
    uint64_t Undecided = 0;
    /// Both compilers gave the same final code, so neither was judged.
    uint64_t Same = 0;
    /// These are over the functions that were measured on both.
    uint64_t Functions = 0;
    uint64_t Better = 0;
    uint64_t Worse = 0;
    Quality Old = {};
    Quality New = {};
    /// By the name of the measure.
    std::map<llvm::StringRef, Change> Changes = {};
  };
  /// One whose quality differs.
  struct Function {
    std::string Name;
    /// Empty for a generated one.
    std::string File;
    unsigned Pairing;
    Quality Old;
    Quality New;

    double rise() const { return New.cost() - Old.cost(); }
  };
  /// The function whose cost rose most.
  struct Regression : Function {
    std::string Path = {};
    /// Of the file, if it was reduced.
    unsigned InstructionsBefore = 0;
    unsigned Instructions = 0;
    Quality ReducedOld = {};
    Quality ReducedNew = {};
  };

  std::string OldVersion;
  std::string NewVersion;
  /// Nothing for the user's own files.
  std::optional<uint64_t> Seed;
  uint64_t Cases = 0;
  /// For files, whose cases count only once both sides are through.
  uint64_t Looks = 0;
  /// `unknown` on either compiler, or trusted only on the new one, by reason.
  std::map<std::string, uint64_t> Undecided;
  double Seconds = 0;
  std::map<std::string, Signature> Signatures;
  std::vector<Pairing> Pairings;
  /// Only of the user's files.
  std::vector<Function> Changed;
  std::optional<Regression> Worst;
  /// As in CampaignSummary.
  std::vector<std::string> Avoided;
  Expectation Expected = Expectation::EveryTarget;
  /// Beyond those that the counts show.
  std::vector<std::string> Gaps;

  /// Whether \p New must have an excuse, or else has broken.
  static bool needsExcuse(const Outcome &Old, const Outcome &New);
  /// \p IsMended says that \p Old is a failure which would have shown in \p
  /// New, and does not. Returns whether this is the worst regression so far.
  bool add(unsigned Pairing, const Outcome &Old, const Outcome &New,
           bool IsMended, const std::string &File = "");
  void addSame(unsigned Pairing, uint64_t Count);

  bool hasBroken() const;
  uint64_t numUndecided() const;
  std::vector<std::string> gaps() const;
  /// One line, without its newline.
  std::string progress() const;
  void print(llvm::raw_ostream &OS) const;
  llvm::json::Object json() const;

private:
  uint64_t numSame() const;

  // QualityTable.cpp
  bool addQuality(const Function &Both);
  void printQuality(llvm::raw_ostream &OS) const;
  void addQualityTo(llvm::json::Object &Fields) const;
};

} // namespace rafuzz

#endif
