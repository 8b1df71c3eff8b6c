// Machine functions read from MIR text, with everything that keeps them alive.

#ifndef RAFUZZ_SUPPORT_MIRMODULE_H
#define RAFUZZ_SUPPORT_MIRMODULE_H

#include "support/LLVMVersion.h"

#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/SourceMgr.h"

#include <memory>
#include <vector>

namespace rafuzz {

/// LLVM's parser in its two steps. It does not run the machine verifier, so
/// malformed functions load too. Errors read "Name:line:column: message".
class MIRReader {
public:
  /// \p Text must outlive the reader. \p Prepare sees each IR function that the
  /// parser makes up for a file without IR.
  MIRReader(llvm::StringRef Text, llvm::StringRef Name,
            llvm::LLVMContext &Context,
            std::function<void(llvm::Function &)> Prepare = nullptr);
  MIRReader(const MIRReader &) = delete;
  MIRReader &operator=(const MIRReader &) = delete;
  ~MIRReader();

  llvm::Expected<std::unique_ptr<llvm::Module>>
  readModule(llvm::DataLayoutCallbackTy ChooseLayout);
  llvm::Error readFunctions(llvm::Module &M, llvm::MachineModuleInfo &Info);

private:
  llvm::Error failure() const;

  llvm::StringRef Text;
  std::string Name;
  llvm::LLVMContext &Context;
  std::optional<llvm::SMDiagnostic> Problem;
  std::unique_ptr<llvm::MIRParser> Parser;
};

class MIRModule {
public:
  /// Reads as MIRReader does. \p Machine must outlive the result.
  static llvm::Expected<std::unique_ptr<MIRModule>>
  parse(llvm::StringRef Text, llvm::StringRef Name,
        const compat::CodeGenTargetMachine &Machine);

  /// In the order of the IR module.
  std::vector<llvm::MachineFunction *> functions() const;
  llvm::MachineFunction *find(llvm::StringRef Name) const;

private:
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> Module;
  std::unique_ptr<llvm::MachineModuleInfo> Info;
};

/// The parser works out the reserved registers anew, and by then the spill
/// slots can call for a frame pointer that the allocator was free to use. This
/// gives
/// \p MF the set that was in force.
void restoreReservedRegisters(llvm::MachineFunction &MF,
                              const llvm::BitVector &Reserved);

/// The documents of a MIR file: one for the IR, and one for each function.
/// Fields that have their default value are left out.
std::string printIRDocument(const llvm::Module &M);
std::string printFunctionDocument(const llvm::MachineFunction &MF,
                                  const llvm::MachineModuleInfo &Info);

} // namespace rafuzz

#endif
