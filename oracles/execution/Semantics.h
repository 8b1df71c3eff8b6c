// What the interpreter must be told about a target.

#ifndef RAFUZZ_ORACLES_EXECUTION_SEMANTICS_H
#define RAFUZZ_ORACLES_EXECUTION_SEMANTICS_H

#include "support/NamePattern.h"

#include "oracles/execution/MicroProgram.h"

#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

#include <memory>

namespace rafuzz::exec {

class Translator;

struct RegisterSpec {
  /// Classes of whole registers, each with their size.
  std::vector<std::pair<llvm::StringRef, unsigned>> Whole;
  /// The sub-register indices that split tuples, widest members first. The
  /// members are the name followed by 0, 1 and so on.
  std::vector<llvm::StringRef> Members;
  /// These read as zero, and ignore writes.
  llvm::StringRef Zero;
  llvm::StringRef Flags;
  llvm::StringRef StackPointer;
  /// The calling convention. Without arguments, the buffer is at address 0.
  std::vector<llvm::StringRef> Arguments;
  llvm::StringRef Result;
  /// A call keeps these, though its mask does not say so.
  std::vector<llvm::StringRef> Lasting;
  /// What a call puts on the stack.
  unsigned ReturnAddressBytes = 0;
  /// How many times their least size scalable objects have, and the classes
  /// whose names begin so.
  unsigned VectorScale = 1;
  llvm::StringRef ScalableClasses;
  /// On a GPU: the mask that enables the threads, and how many it has bits for.
  /// A whole register with a word for each of them is written only for those.
  llvm::StringRef Mask;
  unsigned WaveSize = 0;
};

class Semantics {
public:
  virtual ~Semantics() = default;

  virtual RegisterSpec registers() const = 0;
  /// Whether \p MI, in writing \p Written bytes of a register of \p Whole
  /// bytes, zeroes the others.
  virtual bool zeroesRest(const llvm::MachineInstr &MI, unsigned Written,
                          unsigned Whole) const = 0;
  /// Whether the tail call that \p T is at happens, if that depends.
  virtual std::optional<Cells> conditionOfCall(Translator &) const {
    return std::nullopt;
  }
  /// What the machine that runs real code lacks for this function.
  virtual llvm::StringRef
  obstacleToRunning(const llvm::MachineFunction &) const {
    return "";
  }
  /// What happens as the function is entered, and as \p MBB is.
  virtual void enter(Translator &) {}
  virtual void enter(Translator &, const llvm::MachineBasicBlock & /*MBB*/) {}
  /// Translates the call that \p T is at, if it belongs to the frame.
  virtual bool translateFrameCall(Translator &) { return false; }
  /// Translates the current instruction of \p T, which is the target's own and
  /// neither a call nor a return.
  virtual void translate(Translator &T) = 0;
};

/// Translates by the first rule whose pattern matches the opcode's name. The
/// last must match all.
class SemanticsByName : public Semantics {
public:
  using Translation = void (*)(Translator &);
  using Rule = std::pair<const char *, Translation>;

  explicit SemanticsByName(llvm::ArrayRef<Rule> Table) : Table(Table) {}
  void translate(Translator &T) final;

private:
  llvm::ArrayRef<Rule> Table;
  llvm::DenseMap<unsigned, Translation> Meanings;
};

std::unique_ptr<Semantics> x86Semantics(const llvm::TargetSubtargetInfo &);
std::unique_ptr<Semantics> aarch64Semantics(const llvm::TargetSubtargetInfo &);
std::unique_ptr<Semantics> riscvSemantics(const llvm::TargetSubtargetInfo &);
std::unique_ptr<Semantics> amdgcnSemantics(const llvm::TargetSubtargetInfo &);
std::unique_ptr<Semantics> r600Semantics(const llvm::TargetSubtargetInfo &);

} // namespace rafuzz::exec

#endif
