// Sees one function between the passes of a span, whichever compiler runs them.

#ifndef RAFUZZ_HARNESS_PIPELINE_PASSOBSERVER_H
#define RAFUZZ_HARNESS_PIPELINE_PASSOBSERVER_H

#include "harness/pipeline/Span.h"

namespace rafuzz {

class PassObserver {
public:
  virtual ~PassObserver() = default;

  /// A compiler for which each position costs a process leaves out the others.
  virtual bool needs(Position) const { return true; }
  /// Whether it shows instructions to people, who want their source lines.
  virtual bool explains() const { return false; }

  /// Called on each side of a described pass on IR. False ends the function's
  /// run.
  virtual bool observeIR(Position, const llvm::Function &,
                         const llvm::Triple &) {
    return true;
  }
  /// Called after a described pass that shows in the assembly, just before
  /// observe(). The listing lives until that returns.
  virtual void onListing(const Listing &) {}
  /// With interprocedural allocation, called before each observe() once the
  /// mask that callers will get is known.
  virtual void onPromise(llvm::ArrayRef<uint32_t>) {}
  /// Called from the first boundary in machine code to the last, or once if the
  /// span has none at all. \p Assignment may be set just before the rewriter.
  /// False ends the function's run.
  virtual bool observe(Position At, const llvm::MachineFunction &MF,
                       const llvm::VirtRegMap *Assignment) = 0;

  /// The allocator gave up, saying this. What it leaves is not meant to be
  /// right.
  virtual void onOutOfRegisters(llvm::StringRef) {}
  /// Takes the place of observe() where what the compiler printed is no
  /// function, and ends its run.
  virtual void onInvalidCode(Position, llvm::StringRef) {}
  /// The function has spill slots that the next observe() does not show.
  virtual void onHiddenSpills() {}
};

} // namespace rafuzz

#endif
