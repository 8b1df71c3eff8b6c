// A module with its target, ready for code generation.

#ifndef RAFUZZ_HARNESS_PIPELINE_PROGRAM_H
#define RAFUZZ_HARNESS_PIPELINE_PROGRAM_H

#include "harness/pipeline/LlcOptions.h"
#include "harness/pipeline/Source.h"
#include "support/LLVMVersion.h"

#include "llvm/CodeGen/MachineModuleInfo.h"

namespace rafuzz {

struct Program {
  static constexpr unsigned MaxInstructions = 1'000'000;
  static llvm::Error tooLong(const Source &Input, llvm::StringRef Function);

  std::unique_ptr<ScopedOptions> Options;
  std::unique_ptr<compat::CodeGenTargetMachine> Machine;
  std::unique_ptr<llvm::LLVMContext> Context;
  std::unique_ptr<llvm::Module> Module;
  /// Owns the machine functions. A pipeline takes it over.
  std::unique_ptr<llvm::MachineModuleInfoWrapperPass> Info;

  /// Reads \p Input as llc would with \p Flags, which must be in effect. The
  /// machine verifier does not run.
  static llvm::Expected<Program> load(const Source &Input,
                                      const LlcFlags &Flags);

  /// The same, but it puts \p Flags into effect for as long as the program
  /// lives.
  static llvm::Expected<Program> loadWithOptions(const Source &Input,
                                                 const LlcFlags &Flags);

  /// Those that were read from MIR, in the order of the IR module.
  std::vector<llvm::MachineFunction *> machineFunctions() const;
  llvm::MachineFunction *find(llvm::StringRef Name) const;

  /// Fails, as llc would, if the machine verifier rejects a function.
  llvm::Error verifyMachineFunctions(const Source &Input) const;
  /// llc would select instructions again for MIR whose flags name no start.
  /// This has \p Flags start at register allocation instead.
  void chooseStart(LlcFlags &Flags) const;
};

/// The target machine for \p Input, found without parsing it, since it may be
/// newer than our LLVM. No flags may be in effect.
llvm::Expected<std::unique_ptr<compat::CodeGenTargetMachine>>
machineFor(const Source &Input, const LlcFlags &Flags);

} // namespace rafuzz

#endif
