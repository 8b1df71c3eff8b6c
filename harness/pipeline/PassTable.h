// Every pass that rafuzz knows, one row each. Inside rafuzz a pass has the name
// of its row, in flags, results and signatures alike, whatever a compiler calls
// it. docs/extending.md says how to add one.

#ifndef RAFUZZ_HARNESS_PIPELINE_PASSTABLE_H
#define RAFUZZ_HARNESS_PIPELINE_PASSTABLE_H

#include "generators/passes/Profiles.h"
#include "oracles/Verdict.h"
#include "oracles/passes/PassOracle.h"

namespace rafuzz {

/// For the passes that code must refer to.
enum class Role : uint8_t {
  None,
  FirstOnIR,
  ShrinkInstructions,
  DeadLanes,
  PhiElimination,
  TwoAddress,
  Coalescer,
  Scheduler,
  Greedy,
  Basic,
  Fast,
  PBQP,
  /// Not a pass. Three allocators share it, and so its bugs.
  Spiller,
  Rewriter,
  SlotColoring,
  CopyPropagation,
  LoopHoisting,
  VectorCopyMarking,
  Stackifier,
  FrameLowering,
  PseudoExpansion,
  UsageCollector,
  Outliner,
  BranchRelaxation,
  BundleUnpacking,
  VectorMerger,
};

/// Where a pass stands to register allocation.
enum class Phase : uint8_t {
  Outside,
  /// Needs SSA form, and is followed by a pass of the next phase.
  InSSA,
  Preparation,
  Allocator,
  Completion,
  /// Belongs to allocation if it follows directly.
  CleanUp,
  /// Between allocation and the assembly printer.
  Late,
};

/// Where the work of a pass shows.
enum class PassLevel : uint8_t { IR, Machine, Assembly };

/// Stands for the allocator of a case that has none.
inline constexpr llvm::StringLiteral NoAllocator = "none";

struct PassRow {
  /// As LLVM 22's flags spell it.
  llvm::StringRef Name;
  Role Is = Role::None;
  Phase When = Phase::Outside;
  /// As -debug-pass=Structure and a stack dump show it.
  llvm::StringRef Title = "";
  /// In other versions. One that differs only in hyphens need not be given.
  /// Separated by spaces.
  llvm::StringRef OtherSpellings = "";
  /// For an allocator, the value of -regalloc.
  llvm::StringRef Allocator = "";

  /// Some llc's flags and lists of passes have no name for it.
  bool IsNameless = false;
  /// Every llc that runs it can stop before and after it.
  bool IsStop = false;
  /// The MIR before it holds all that it needs, so a reproducer may start here.
  bool IsStart = false;
  /// Some versions do without it. A start there means the next pass.
  bool IsOptional = false;
  /// The oracles know the kinds of change that it makes, so a failed proof is
  /// its fault. That is never so for a pass without a row.
  bool HasRules = true;
  /// It runs within allocation, and may change what the code means. The proof
  /// then ends before it, and another begins after it.
  bool Redefines = false;
  /// The rules that a sound run of it may need and not find. Then it is
  /// trusted.
  std::vector<Gap> Gaps = {};

  // The rest is for a described pass: one with an oracle of its own.

  PassOracleFactory *Oracle = nullptr;
  PassLevel Level = PassLevel::Machine;
  ProfileFactory *Profile = nullptr;
  /// The family of the profile's target.
  llvm::StringRef Target = "";
  /// Those that a campaign pairs the pass with, unless it is told otherwise.
  /// If this has only NoAllocator, the profile suits no other.
  std::vector<std::string> Allocators = {NoAllocator.str()};
  /// Where a case without an allocator starts, if not at the pass itself.
  Role CaseStart = Role::None;
  /// A flag without which llc does not run the pass.
  llvm::StringRef Switch = "";
  /// The passes on each side, if llc's flags cannot name this one.
  Role Follows = Role::None, Precedes = Role::None;
};

/// From instruction selection on, in the order in which LLVM runs them.
llvm::ArrayRef<PassRow> passTable();

const PassRow &rowOf(Role Wanted);
inline llvm::StringRef nameOf(Role Wanted) { return rowOf(Wanted).Name; }
/// Null if the table has no row with this name, or title.
const PassRow *findRow(llvm::StringRef Name);
const PassRow *findRowByTitle(llvm::StringRef Title);
Role roleOf(llvm::StringRef Name);
Phase phaseOf(llvm::StringRef Name);

/// The name of the pass that some LLVM calls \p Spelling: that of its row, or
/// else \p Spelling itself.
llvm::StringRef passName(llvm::StringRef Spelling);
/// The same for a title. The LLVM inside rafuzz knows more than the table.
std::string passTitled(llvm::StringRef Title);

/// These hold for a plug-in's allocator too.
bool isAllocator(llvm::StringRef Pass);
/// An allocator, its spiller or its rewriter.
bool isPartOfAllocator(llvm::StringRef Pass);
bool isAllocationPass(llvm::StringRef Pass);
bool redefinesCode(llvm::StringRef Pass);
/// The last that changes a target's code.
Role lastPassOf(llvm::StringRef Family);
/// On a target whose frame is not followed, only these are judged after
/// allocation, each against its own input.
bool isJudgedAlone(llvm::StringRef Pass);
/// The name that blame gives to the pass of \p Allocator.
std::string allocatorPass(llvm::StringRef Allocator);
/// "greedy", "basic", "fast" and "pbqp".
llvm::ArrayRef<llvm::StringRef> allocatorNames();

/// Null unless \p Name is a described pass.
const PassRow *describedPass(llvm::StringRef Name);
std::vector<llvm::StringRef> describedPassNames();

} // namespace rafuzz

#endif
