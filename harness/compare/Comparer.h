// Gives the same functions to two compilers, or to one with two sets of flags.
//
// What broke is stored in the folder, what was fixed in its subfolder "fixed",
// and the worst regression of a generated function as regression.mir. SIGINT
// ends a comparison early.

#ifndef RAFUZZ_HARNESS_COMPARE_COMPARER_H
#define RAFUZZ_HARNESS_COMPARE_COMPARER_H

#include "harness/campaign/Campaign.h"
#include "harness/project/Inputs.h"
#include "reports/Comparison.h"

namespace rafuzz {

struct CompareOptions {
  /// A campaign on the new compiler, without its own flags.
  CampaignOptions New;
  CheckOptions Old;
  /// What only the one side gets.
  LlcFlags OldFlags, NewFlags;
  /// Several times a second.
  std::function<void(const Comparison &)> OnProgress;

  Amendment forOld() const { return {.Flags = OldFlags, .Dropped = NewFlags}; }
  Amendment forNew() const { return {.Flags = NewFlags, .Dropped = OldFlags}; }
  Triage triage() const { return {New.Check, Old.Tested, forOld()}; }
};

llvm::Expected<Comparison> compareCases(const CompareOptions &Options);

struct OwnCode {
  std::vector<std::string> Paths;
  InputOptions Reading;
  /// One set for each compilation of a module.
  std::function<std::vector<LlcFlags>(const InputModule &)> FlagsFor;
  std::function<void(const std::string &File, const std::string &Message)>
      OnError;
  std::function<void(const std::string &)> OnWarning;
};
llvm::Expected<Comparison> compareFiles(const CompareOptions &Options,
                                        const OwnCode &Code);

/// Writes \p Worst, which is case \p C, and shrinks it if the options say so.
llvm::Error storeRegression(const CompareOptions &Options, const Case &C,
                            Comparison::Regression &Worst);

} // namespace rafuzz

#endif
