// What became of one function under one allocator.

#ifndef RAFUZZ_REPORTS_OUTCOME_H
#define RAFUZZ_REPORTS_OUTCOME_H

#include "oracles/Verdict.h"
#include "reports/Excuse.h"
#include "reports/Quality.h"

#include "llvm/Support/JSON.h"

namespace rafuzz {

/// Begins the causes that are no fault of an allocator.
inline constexpr llvm::StringLiteral TargetLimit = "the target cannot spill";

/// Among the trusted passes, for those that an outside llc cannot stop at.
inline constexpr const char *UnnamedPasses = "the target's own passes";

struct Outcome : Judgement {
  std::string Function;
  std::string Target; ///< The family: "x86" for both of its widths.
  std::string Allocator;
  std::string Pass; ///< The pass to blame, as llc's flags spell it.

  /// The first and the last pass that the verdict is about, if they are known.
  std::string JudgedFrom = {}, JudgedTo = {};
  /// Those from allocation on that changed the function and were not judged.
  std::vector<std::string> Trusted = {};

  /// Only the assignment is wrong, and every use still gets its value.
  bool IsLatent = false;

  /// An input on which the function computes something else, if one is known.
  /// docs/execution.md lists the fields.
  llvm::json::Object Witness = {};
  /// Only where a finding has been through triage.
  Excuse Excused = {};
  /// Only where it was asked for, and the function has got its frame.
  std::optional<Quality> Measured = std::nullopt;

  // These are for the process that made the outcome, and are not stored.
  /// A second look that was not taken would have told more.
  bool IsProvisional = false;
  /// The flag without which there might be a verdict.
  std::string Handicap = {};
  /// The opcode or register class for which the compiler refused the function.
  std::string RefusedName = {};

  static Outcome of(Judgement What, llvm::StringRef Pass = "") {
    return {std::move(What), "", "", "", Pass.str()};
  }

  /// Names the signature: the verdict, the pass, the target and the cause.
  std::string id() const;
  /// The signature in words.
  std::string title() const;
  bool trusts(llvm::StringRef Name) const {
    return llvm::is_contained(Trusted, Name);
  }
  bool isTargetLimit() const {
    return llvm::StringRef(Cause).starts_with(TargetLimit);
  }
  /// Whether the allocator's own pass is blamed.
  bool blamesAllocator() const {
    return !Allocator.empty() && llvm::StringRef(Pass).ends_with(Allocator);
  }
};

llvm::json::Value toJSON(const Outcome &O);
bool fromJSON(const llvm::json::Value &Value, Outcome &O, llvm::json::Path P);

/// JSON holds only UTF-8, and names and LLVM's messages may be any bytes.
llvm::json::Value jsonText(llvm::StringRef Bytes);

/// Prints \p O as a compiler would: what is wrong, where, and why.
/// Of a long list of operands, those that no remark names are left out, unless
/// \p IsWhole.
void printDiagnostic(llvm::raw_ostream &OS, const Outcome &O,
                     bool IsWhole = false);

} // namespace rafuzz

#endif
