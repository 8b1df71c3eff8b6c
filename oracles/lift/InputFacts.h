// What lifting the output needs to know about the input.

#ifndef RAFUZZ_ORACLES_LIFT_INPUTFACTS_H
#define RAFUZZ_ORACLES_LIFT_INPUTFACTS_H

#include "llvm/MC/MCRegister.h"

#include "llvm/Support/Alignment.h"

#include <map>
#include <string>
#include <vector>

namespace rafuzz {

struct InputFacts {
  /// The registers whose contents matter at a return though it does not name
  /// them: reserved ones that the input sets. On a target whose frame is not
  /// followed, also the callee-saved ones once it is lowered.
  std::vector<llvm::MCRegister> ObservedAtReturn;
  /// In layout order, the opcodes of pseudos whose expansions look alike.
  std::vector<unsigned> AmbiguousPseudos;

  /// The labels at which unwinding enters a block.
  std::vector<std::string> Landings;
  /// Those before which the input has code already. Labels may lack a name, and
  /// a trusted pass may add such code, so one may be in both lists.
  std::vector<std::string> LateLandings;
  /// It calls `setjmp` or the like, and no instruction shows where.
  bool HidesSecondReturn = false;
  /// The program itself may name single lanes of a GPU's vector register, as
  /// the spills of scalars do once they are expanded.
  bool MayNameLanes = true;

  // The rest is for a target whose frame is followed.

  /// What each return must find as it was at entry.
  std::vector<llvm::MCRegister> CalleeSaved;
  /// Those that carry results. A late pass may drop them from a return.
  std::vector<llvm::MCRegister> Returned;
  /// The size and alignment of each of the program's own stack objects.
  std::vector<std::pair<int64_t, llvm::Align>> Objects;
  /// The most that a call takes on the stack.
  unsigned ArgumentBytes = 0;
  struct Callee {
    /// The least that a call to it passes on the stack, which it may overwrite.
    int64_t Owned;
    int64_t Popped;
  };
  /// By calleeOf(). Lowered code does not show these.
  std::map<uint64_t, Callee> Callees;
  /// Something in the frame that we do not model, and that may therefore make
  /// correct lowered code look wrong.
  std::string Doubt;
  /// Loads and stores of scalable vectors whose length is fixed. A late pass
  /// may join two as if they were of Q registers, which are shorter in our
  /// model.
  unsigned FixedLengthAccesses = 0;
  /// The doubt holds before frame lowering too.
  bool IsAllocationInDoubt = false;
  /// The doubt is not about the alignment of the stack.
  bool IsAlignmentCertain = false;
  /// A pass without rules made this lowered input, so later ones need keep only
  /// what it does.
  bool IsTrusted = false;
  /// If set, the mask of the registers to keep, in place of the convention's.
  const uint32_t *Promised = nullptr;
};

} // namespace rafuzz

#endif
