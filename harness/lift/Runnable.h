// Completes a reproducer in IR to something that can run: its callees and its
// assembly get bodies, and a caller gives it arguments. All that they are given
// goes to one block of memory, where two compilations can be compared.

#ifndef RAFUZZ_HARNESS_LIFT_RUNNABLE_H
#define RAFUZZ_HARNESS_LIFT_RUNNABLE_H

#include "harness/lift/AssemblyText.h"
#include "support/Convention.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

#include <map>

namespace rafuzz::lift {

class Runnable {
public:
  /// The buffer of the function, and then what was recorded.
  static constexpr unsigned MemoryBytes = convention::ir::BufferBytes + 16384;
  /// As in support/Convention.h. The first word of its buffer is a seed and the
  /// second an offset. It gets back the memory from that offset on.
  static constexpr llvm::StringLiteral Probe = "rafuzz_probe";

  /// Changes \p M, in which only \p Tested is defined. \p Turn chooses where
  /// each `asm goto` jumps.
  Runnable(llvm::Module &M, llvm::Function &Tested, const AssemblyText &Text,
           unsigned Turn);

  /// Some bytes of a register that is recorded whole are not its operand's.
  bool isSignificant(unsigned Offset) const { return !Ignored.test(Offset); }
  /// "the result of f".
  std::string describe(unsigned Offset) const;

  void addProbe();
  /// It prints the word at \p Offset, and what it should be in \p Mask.
  void addMain(uint64_t Seed, unsigned Offset, uint64_t Mask, uint64_t Wanted);

private:
  /// The offset of a new place of so many bytes.
  unsigned reserve(unsigned Bytes, const llvm::Twine &For);
  std::string placeInPattern();
  llvm::Value *makeUp(llvm::IRBuilderBase &Build, llvm::Type *Ty);
  void record(llvm::IRBuilderBase &Build, llvm::Value *Given,
              const llvm::Twine &As);
  void giveText(llvm::CallBase &Call, unsigned Turn);
  void giveBody(llvm::Function &Callee);
  llvm::Function &define(llvm::StringRef Name, llvm::Type *Result,
                         llvm::ArrayRef<llvm::Type *> Parameters);
  void addCaller();

  llvm::Module &M;
  llvm::Function &Tested;
  const AssemblyText &Text;
  /// What the program sees, and what it makes its values of.
  llvm::GlobalVariable *Memory, *Pattern;
  llvm::Function *Caller = nullptr;
  unsigned Used = convention::ir::BufferBytes, NumMadeUp = 0;
  llvm::BitVector Ignored;
  std::map<unsigned, std::string> Meanings;
};

/// Takes from the functions of \p M the conventions and attributes that make
/// their frames hard, and leaves what they compute.
void makePlain(llvm::Module &M);

} // namespace rafuzz::lift

#endif
