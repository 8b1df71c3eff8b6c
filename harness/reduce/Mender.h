// Makes a function valid again after an edit, and refuses it if LLVM would be
// entitled to break it. The machine verifier does not know all of those rules.

#ifndef RAFUZZ_HARNESS_REDUCE_MENDER_H
#define RAFUZZ_HARNESS_REDUCE_MENDER_H

#include "harness/pipeline/Span.h"
#include "harness/reduce/Draft.h"

namespace rafuzz {

class Mender {
public:
  /// Takes note of \p MF before the edit. \p Plan is what will run on it.
  Mender(llvm::MachineFunction &MF, const Span &Plan);

  /// Whether the edited function is fit to be a candidate.
  bool mend(Draft &D) const;
  /// One more condition, for a function that the verifier has passed.
  bool keepsThreads(const llvm::MachineFunction &MF) const;

private:
  bool removeUnused(Draft &D) const;
  bool isEntitledToBreak(const llvm::MachineInstr &MI) const;

  bool NeedsSSA;
  bool RewritesTies;
  Definedness Before;
  size_t CallLessUnwindsBefore;
  /// LLVM's liveness holds for a GPU's threads only if they part and rejoin in
  /// pairs.
  bool RestoredThreadMask;

  llvm::DenseSet<const llvm::MachineInstr *> WasUnused;
  llvm::DenseSet<const llvm::MachineInstr *> WasSuspect;
  /// Those that SUBREG_TO_REG trusts to zero the rest of their register.
  llvm::DenseSet<const llvm::MachineInstr *> Zeroing;
};

} // namespace rafuzz

#endif
