// What a target offers to generated IR, as tables.
//
// A row applies if each word of its `Needs` holds. `+avx2` is a feature of the
// subtarget. Any other word must occur in the triple or in the function's first
// line, or with a `!` must not. `llvm20` holds from that version on.

#ifndef RAFUZZ_GENERATORS_IR_PROFILE_H
#define RAFUZZ_GENERATORS_IR_PROFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace rafuzz::gen::ir {

struct Offer {
  llvm::StringRef Text;
  llvm::StringRef Needs = "";
};

struct Trait {
  /// Alternatives, separated by bars.
  llvm::StringRef Text;
  llvm::StringRef Needs = "";
  unsigned Percent = 12;
};

struct Subtarget {
  /// The value of --target.
  llvm::StringRef Target;
  llvm::StringRef Triple, CPU, Features = "";
};

struct Operation {
  /// Matches somewhere in each type that it takes.
  llvm::StringRef Types;
  /// A template: see Writer.h.
  llvm::StringRef Text;
  llvm::StringRef Needs = "";
};

/// Registers that inline assembly may ask for.
struct Bank {
  llvm::StringRef Types;
  /// Separated by spaces: constraints that leave a choice, and the registers
  /// that may be named or clobbered.
  llvm::StringRef Constraints, Registers;
  llvm::StringRef Needs = "";
  /// Whether one of those registers holds a whole value.
  bool MayBeNamed = true;
  /// If they are another bank's at another width, the letter of that one.
  llvm::StringRef SameAs = "";
};

struct Profile {
  llvm::ArrayRef<Subtarget> Subtargets;
  /// Each is a row of types, separated by semicolons, that compete for the same
  /// registers.
  llvm::ArrayRef<Offer> Types;
  llvm::ArrayRef<Operation> Operations;
  llvm::ArrayRef<Bank> Banks;
  /// Of the function and of its callees. The first is the usual one.
  llvm::ArrayRef<Offer> Conventions;
  llvm::ArrayRef<Trait> Attributes;
  /// A GPU's buffer is in global memory, and its stack is apart. It has neither
  /// exceptions nor indirect jumps.
  bool IsGPU = false;
};

Profile x86Profile();
Profile aarch64Profile();
Profile riscvProfile();
Profile amdgcnProfile();
Profile r600Profile();

/// Those that need no particular target.
llvm::ArrayRef<Operation> commonOperations();

} // namespace rafuzz::gen::ir

#endif
