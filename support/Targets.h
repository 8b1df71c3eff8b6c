// LLVM's targets, and their opcodes, registers and classes by name. The
// packages do not install the generated enumerations, and the numbers change
// between versions.

#ifndef RAFUZZ_SUPPORT_TARGETS_H
#define RAFUZZ_SUPPORT_TARGETS_H

#include "support/LLVMVersion.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <optional>

namespace rafuzz {

/// Registers every target and code generation pass. Safe to call again.
void initializeLLVM();

struct TargetSpec {
  std::string Triple;
  std::string CPU;
  std::string Features;
};

llvm::Expected<std::unique_ptr<compat::CodeGenTargetMachine>>
createTargetMachine(const TargetSpec &Spec);

/// As `llc --version` lists it: "x86-64". Empty if our LLVM was built without.
llvm::StringRef backendName(llvm::Triple Target);

/// Names are spelled as in LLVM's tables: "ADD32rr", "EAX", "GR32", "sub_8bit".
class TargetNames {
public:
  /// Built once for each target, and kept until the process ends.
  static const TargetNames &of(const llvm::TargetSubtargetInfo &Subtarget);

  std::optional<unsigned> opcode(llvm::StringRef Name) const;
  /// The null register, class or index if this LLVM has no such name.
  llvm::MCRegister reg(llvm::StringRef Name) const;
  const llvm::TargetRegisterClass *regClass(llvm::StringRef Name) const;
  unsigned subRegIndex(llvm::StringRef Name) const;

private:
  explicit TargetNames(const llvm::TargetSubtargetInfo &Subtarget);

  llvm::StringMap<unsigned> Opcodes;
  llvm::StringMap<llvm::MCRegister> Registers;
  llvm::StringMap<const llvm::TargetRegisterClass *> Classes;
  llvm::StringMap<unsigned> SubRegIndices;
};

} // namespace rafuzz

#endif
