// What an oracle says about one function.

#ifndef RAFUZZ_ORACLES_VERDICT_H
#define RAFUZZ_ORACLES_VERDICT_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace rafuzz {

enum class Verdict {
  Correct,
  Wrong,
  Crash,
  Hang,
  Malformed,
  GaveUp,
  Infeasible,
  Unknown,
};

/// As the command line spells it: "correct", "gave-up".
llvm::StringRef verdictName(Verdict V);
std::optional<Verdict> parseVerdict(llvm::StringRef Name);
bool isFinding(Verdict V);
/// The compiler came to no end of its own.
inline bool isDeath(Verdict V) {
  return V == Verdict::Crash || V == Verdict::Hang;
}

/// Such a fault shows only where code is made and judged.
inline bool isFaultOfCode(Verdict V) {
  return V == Verdict::Wrong || V == Verdict::Malformed;
}

/// One step of a diagnostic. Any field but the text may be empty.
struct Remark {
  std::string Block;       ///< "bb.2"
  std::string Instruction; ///< "STRDui $d1, $x1, 4"
  std::string Source;      ///< "file.c:12:3"
  std::string Text;        ///< "$d1 should hold %in.dsub1 and holds %in.dsub2"
};

/// The rule that a failed proof may lack. It limits which passes are trusted.
enum class Gap : uint8_t {
  /// None that a sound pass is known to need.
  Unexpected,
  /// For something that the input has already, whatever the pass.
  Input,
  /// For the instructions that take the place of others.
  Expansion,
  /// For another form of a vector instruction.
  VectorForm,
  /// For a change to the shape of the control flow.
  Flow,
};

struct Judgement {
  /// `correct` is a claim, so it is never a default.
  Verdict Result = Verdict::Unknown;
  /// The kind of violation, or the reason for `unknown`. Fit for a signature:
  /// it has no register numbers, addresses or paths.
  std::string Cause;
  std::vector<Remark> Remarks;
  /// Two of our own methods disagreed. The verdict is `unknown`, and the user
  /// must be told loudly that rafuzz has a bug.
  bool IsOracleFault = false;
  /// For a wrong value: the numbers of the output's blocks on a path from the
  /// entry along which the use reads it.
  std::vector<int> Path = {};
  /// For a wrong value with remarks: where the use reads, and the name of what
  /// it should find.
  std::string Holder = {}, Wanted = {};
  /// Two accesses changed places that LLVM's alias analysis does not tell
  /// apart. That of a later version may.
  bool RestsOnAliasAnalysis = false;
  /// For a wrong value: the first bytes of the operand are right.
  bool IsPartial = false;
  /// For `wrong`: no missing rule could explain it.
  bool IsCertain = false;
  /// For `unknown`.
  Gap Lacks = Gap::Unexpected;

  bool isCorrect() const { return Result == Verdict::Correct; }
  static Judgement correct() { return {Verdict::Correct, {}, {}}; }
  static Judgement unknown(std::string Reason, Gap Lacks = Gap::Unexpected) {
    return {.Cause = std::move(Reason), .Remarks = {}, .Lacks = Lacks};
  }
};

/// Causes that several oracles give.
inline constexpr const char *BrokenTie = "tied operands differ";
inline constexpr const char *EarlyOverlap =
    "an early clobber overlaps another operand";
inline constexpr const char *ReservedRegister =
    "a reserved register is allocated";
inline constexpr const char *OutsideClass = "a register is outside its class";
inline constexpr const char *SharedRegister =
    "two live values share a register";
inline constexpr const char *SharedSlot = "two live values share a spill slot";

/// Causes that the harness treats specially.
inline constexpr const char *WrongValue = "a use reads the wrong value";
inline constexpr const char *LeftOutThreads =
    "a value is moved while exec disables a thread that needs it";
inline constexpr const char *NotRestored =
    "a callee-saved register is not restored";
inline constexpr const char *DifferentFlow = "the control flow differs";
inline constexpr const char *MisfitAccess =
    "an access does not fit its spill slot";
inline constexpr const char *FalseFlag =
    "a flag says that a needed value is undefined";
inline constexpr const char *StaleOperand =
    "a memory operand names another spill slot";
inline constexpr const char *MisalignedCall =
    "the stack is misaligned at a call";
inline constexpr const char *StrayBranch =
    "a branch goes to a block that is not a successor";
inline constexpr const char *MergedSpills =
    "a spill's address differs from path to path";
inline constexpr const char *MovedStore = "a store is moved past another";
inline constexpr const char *MovedLoad = "a load is moved past a store";
inline constexpr const char *SunkComputation =
    "a computation has moved out of nested loops";
inline constexpr const char *NotRefuted =
    "the PHIs are not proved right, and no short path shows them wrong";
inline constexpr const char *ClobberedUndefined =
    "an early clobber overlaps an undefined input";
inline constexpr const char *UndefinedReadsDisagree =
    "two undefined reads of one register disagree";

} // namespace rafuzz

#endif
