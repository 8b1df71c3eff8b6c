// A case is one generated function through one allocator, or through one
// described pass with or without an allocator.

#ifndef RAFUZZ_HARNESS_CASES_CASE_H
#define RAFUZZ_HARNESS_CASES_CASE_H

#include "generators/Generator.h"
#include "harness/cases/RealFunctions.h"
#include "harness/cases/Tuner.h"
#include "harness/process/ProcessPool.h"
#include "support/Families.h"

namespace rafuzz {

struct ProblemSetting;

/// The pass that \p Flags, which are those of a case or a space, aim at. They
/// name it as -run-pass, which a user cannot give to a campaign.
const PassRow *chosenPass(const LlcFlags &Flags);

/// The opcodes and register classes that a compiler has refused so far, in any
/// process of this command. Numbered cases do without them.
std::vector<std::string> avoidedNames();
void avoidName(llvm::StringRef Name);

/// How much of the execution oracle applies. From `Sample` on, every `wrong` is
/// interpreted.
enum class Execution : uint8_t { Never, Sample, Interpret, Real };

/// What cases begin as. With `Both`, most are MIR.
enum class Origin : uint8_t { MIR, IR, Both };

/// -mtriple, -mcpu and -mattr.
LlcFlags flagsOf(const TargetSpec &Spec);

struct Case {
  /// Z3 costs several times as much as the rest of a case, so one in so many
  /// has it.
  static constexpr unsigned SolverPeriod = 256;

  std::string Target;
  std::string Allocator;
  std::vector<uint8_t> Bytes;
  GeneratorOptions Shape;
  /// Further llc flags.
  LlcFlags Flags;
  /// Go on after allocation, as far as the target is judged. The input is then
  /// verified too, which tests the generator.
  bool RunsWholeSpan = false;
  /// Z3 repeats the interference check.
  bool Solves = false;
  /// `Sample` if this case is not in the sample.
  Execution Executes = Execution::Sample;
  /// Flags that were drawn for this case. The user's outrank them.
  LlcFlags Tuning = {};
  /// Changes the function once it is generated.
  std::function<void(llvm::MachineFunction &)> Edit = nullptr;
  /// Of the function in its campaign, unless libFuzzer made it.
  std::optional<uint64_t> Index = std::nullopt;

  /// The subtarget that was drawn, if any, and for IR also the selector.
  LlcFlags Selection = {};
  bool IsFromIR = false;
  /// If it is one of those, mutated.
  const RealFunctions::Function *Model = nullptr;
  /// If it is a neutral problem.
  const ProblemSetting *Setting = nullptr;
  LlcFlags allFlags() const { return LlcFlags(Tuning).append(Flags); }
  llvm::StringRef family() const { return Generator::familyOf(Target); }
  const FamilyFacts &facts() const { return factsOf(family()); }
  /// Whether it may take longer than the usual time limit.
  bool isSlow() const { return facts().slownessOf(Allocator) > 1; }
  Limits limitsFor(Limits Usual) const {
    Usual.CPUSeconds *= facts().slownessOf(Allocator);
    return Usual;
  }
  /// Of the function, wherever it is printed.
  std::string name() const;
};

/// Numbers the cases of a campaign. What a function is, and how closely it is
/// judged, depends only on the seed, the target and the function's index.
struct CaseSpace {
  std::vector<std::string> Targets;
  std::vector<std::string> Allocators;
  uint64_t Seed = 0;
  GeneratorOptions Shape;
  LlcFlags Flags;
  bool AlwaysSolve = false;
  bool AlwaysWholeSpan = false;
  /// Of cases from MIR. Those from IR always draw theirs.
  bool DrawsSubtargets = false;
  Execution Executes = Execution::Sample;
  Origin From = Origin::MIR;
  /// Half of the cases from IR mutate these, on a target that has some.
  std::shared_ptr<const RealFunctions> Models;
  /// If set, the cases are neutral problems.
  std::shared_ptr<const ProblemSetting> Setting;

  Tuner Options;

  /// This many consecutive functions draw the same options, if any.
  static constexpr unsigned FunctionsInABlock = 128;

  /// A pairing is a target with an allocator that it offers. Each function
  /// visits all in turn.
  unsigned numPairings() const { return pairings().size(); }
  unsigned pairingOf(uint64_t Number) const { return Number % numPairings(); }
  unsigned pairingOf(const Case &C) const;
  uint64_t functionOf(uint64_t Number) const { return Number / numPairings(); }
  const std::string &targetOf(unsigned Pairing) const {
    return *pairings()[Pairing].first;
  }
  const std::string &allocatorOf(unsigned Pairing) const {
    return *pairings()[Pairing].second;
  }
  llvm::SmallVector<std::pair<const std::string *, const std::string *>, 32>
  pairings() const;

  Case operator[](uint64_t Number) const;

  /// One for \p C, which is from MIR. Nothing where the user has chosen, or
  /// where real code is to run.
  LlcFlags subtargetOf(const Case &C, uint64_t Choice) const;
  /// Makes the cases those of \p Pass, with its target and usual allocators.
  void aimAt(const PassRow &Pass);
  /// Takes from \p C what does not apply to the chosen pass, or to real
  /// execution.
  void fit(Case &C) const;
};

} // namespace rafuzz

#endif
