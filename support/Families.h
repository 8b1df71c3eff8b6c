// What the harness must know of each family of targets.

#ifndef RAFUZZ_SUPPORT_FAMILIES_H
#define RAFUZZ_SUPPORT_FAMILIES_H

#include "llvm/ADT/StringRef.h"

namespace rafuzz {

struct FamilyFacts {
  /// As LLVM prefixes its intrinsics: "x86" for both widths, "riscv".
  llvm::StringRef Name;
  /// How many allocators run, each on some classes. Zero if that is not known.
  unsigned Rounds = 0;
  /// The oracles follow its frame, and so judge it to the final code.
  bool IsProvedToTheEnd = false;
  /// Its late passes make something of the code that no oracle can read.
  bool IsLeftAfterExpansion = false;
  /// It leaves its bundles to the assembly printer.
  bool KeepsBundles = false;
  bool LacksSpillCode = false;
  bool LacksPBQP = false;
  bool LacksGlobalISel = false;
  bool HasFastISel = false;
  /// Its generator of machine code adapts to any subtarget.
  bool VariesSubtarget = false;
  /// How many times the usual time limit PBQP may take on a generated function.
  unsigned SlownessOfPBQP = 1;

  bool offers(llvm::StringRef Allocator) const {
    return !LacksPBQP || Allocator != "pbqp";
  }
  unsigned slownessOf(llvm::StringRef Allocator) const {
    return Allocator == "pbqp" ? SlownessOfPBQP : 1;
  }
};

/// The defaults for a family without a row.
const FamilyFacts &factsOf(llvm::StringRef Family);

} // namespace rafuzz

#endif
