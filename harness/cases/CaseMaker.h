// Turns the cases of one target into machine functions, or into MIR.

#ifndef RAFUZZ_HARNESS_CASES_CASEMAKER_H
#define RAFUZZ_HARNESS_CASES_CASEMAKER_H

#include "harness/cases/Case.h"
#include "harness/pipeline/Source.h"
#include "harness/process/ProcessPool.h"

namespace rafuzz {

class CaseMaker {
public:
  /// Of \p Flags, only those that describe the target or choose a pass matter
  /// here.
  static llvm::Expected<std::unique_ptr<CaseMaker>>
  create(llvm::StringRef Target, const LlcFlags &Flags,
         const LlcFlags &Subtarget = {});
  static llvm::Expected<std::unique_ptr<CaseMaker>> create(const Case &C) {
    return create(C.Target, C.allFlags(), C.Selection);
  }

  /// Cases with the same key can share a maker.
  static std::string keyFor(const Case &C);

  compat::CodeGenTargetMachine &machine() const { return *Machine; }
  Generator &generator() const { return *Engine; }
  llvm::Module &module() const { return *Module; }
  /// The IR function under every machine function from build().
  llvm::Function &function() const { return *Carrier; }

  std::unique_ptr<llvm::MachineFunction> build(const Case &C);
  /// Has no block, and the attributes of a case without bytes.
  std::unique_ptr<llvm::MachineFunction> buildEmpty();
  /// Cases share function(). If another has been built since \p C, call this
  /// before compiling \p C.
  void returnTo(const Case &C);

  /// -mtriple, -mcpu and -mattr.
  const LlcFlags &targetFlags() const { return TargetFlags; }
  /// The flags with which llc compiles \p C as a campaign does.
  LlcFlags flagsFor(const Case &C, bool IsSSA) const;

  /// MIR with the functions of \p Cases, under their names.
  struct Printed {
    std::string Text;
    unsigned NumSSA = 0;
  };
  Printed print(llvm::ArrayRef<Case> Cases);

  /// \p C as a file whose first line has its flags. Compiler::reproducer makes
  /// one for a stock llc of it.
  std::string reproducer(const Case &C);

private:
  CaseMaker() = default;
  std::unique_ptr<llvm::Module> createModule();
  std::unique_ptr<llvm::MachineFunction> build(const Case &C,
                                               llvm::Function &F);

  const PassRow *Pass = nullptr;
  std::unique_ptr<Generator> Engine;
  /// For the cases of a pass that have no allocator.
  std::unique_ptr<Generator> LoneEngine;
  LlcFlags TargetFlags;
  LlcFlags GivenFlags;
  std::unique_ptr<compat::CodeGenTargetMachine> Machine;
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> Module;
  std::unique_ptr<llvm::MachineModuleInfoWrapperPass> Info;
  llvm::Function *Carrier = nullptr;
  llvm::AttributeList PlainAttributes;
  llvm::CallingConv::ID PlainConvention = llvm::CallingConv::C;
};

/// The reproducer of \p C, made in a child so that this process stays clean.
llvm::Expected<std::string> printContained(const Case &C, const Limits &Bounds);

} // namespace rafuzz

#endif
